package dev.davit.hook.csi;

import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import java.util.Base64;
import java.util.Map;

/** Reaches a plugin's controller, on whichever node it runs. */
record Controllers(PluginContext context, Catalog catalog, Endpoints endpoints) {
  static final String CALL = "call";

  static String noneFor(String plugin) {
    return "the CSI plugin \"" + plugin + "\" has no healthy controller";
  }

  Calls about(CsiVolume volume) throws PluginException {
    Instance chosen = of(volume.plugin());
    return new Calls(lineTo(chosen), chosen, volume);
  }

  /** Every node picks the same one, whose node then makes one call at a time for a volume. */
  Instance of(String plugin) throws PluginException {
    return catalog.instances(plugin).stream()
        .filter(instance -> instance.isController() && instance.isHealthy())
        .findFirst()
        .orElseThrow(() -> PluginException.recoverable(noneFor(plugin)));
  }

  Line lineTo(Instance instance) {
    boolean isHere = instance.node().equals(context.node().id());
    return isHere ? endpoints.line(instance.key()) : distant(instance);
  }

  private Line distant(Instance instance) {
    return (method, volume, request) -> {
      Data answer;
      try {
        answer =
            context
                .peer(instance.node())
                .answer(
                    Data.builder()
                        .put("request", CALL)
                        .put("key", instance.key())
                        .put("method", method)
                        .put("volume", volume)
                        .put("message", Base64.getEncoder().encodeToString(request))
                        .build());
      } catch (InterruptedException e) {
        throw e;
      } catch (Exception failure) {
        throw new CallFailure(CallFailure.UNAVAILABLE, String.valueOf(failure.getMessage()));
      }
      if (answer.has("code")) {
        throw new CallFailure(answer.text("code"), answer.text("reason"));
      }
      return Base64.getDecoder().decode(answer.text("message"));
    };
  }

  /** The other end of {@link #distant}. */
  Data answer(Data request) throws InterruptedException {
    try {
      byte[] message = Base64.getDecoder().decode(request.text("message"));
      byte[] answer =
          endpoints
              .line(request.text("key"))
              .call(request.text("method"), request.text("volume"), message);
      return Data.EMPTY.with("message", Base64.getEncoder().encodeToString(answer));
    } catch (CallFailure failure) {
      return Data.of(Map.of("code", failure.code(), "reason", failure.getMessage()));
    }
  }
}
