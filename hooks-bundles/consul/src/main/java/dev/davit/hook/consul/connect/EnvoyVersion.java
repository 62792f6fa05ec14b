package dev.davit.hook.consul.connect;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.hook.consul.client.Consul;
import dev.davit.hook.consul.client.Uplink;
import java.util.List;
import java.util.Map;
import org.osgi.service.component.annotations.Component;

/** Picks the newest Envoy that Consul supports, and fills in the proxy's {@code meta.connect.*}. */
@Component(service = TaskHookFactory.class)
public final class EnvoyVersion extends MeshHookFactory {
  public EnvoyVersion() {
    this(Uplink.OF_BUNDLE);
  }

  public EnvoyVersion(Uplink uplink) {
    super("envoy-version", uplink);
  }

  @Override
  boolean appliesTo(Data service) {
    return service.block("connect").has("sidecar_service");
  }

  @Override
  public TaskHook create(TaskContext task) {
    return new Work(member(task));
  }

  private record Work(Member member) implements TaskHook {
    /** What Consul 1.7 asks for. Later versions say what they support. */
    private static final String FALLBACK = "1.13.0";

    private static final String REFERENCE = "${NOMAD_envoy_version}";
    private static final Map<String, String> NODE_META =
        Map.of(
            "connect.sidecar_image", "docker.io/envoyproxy/envoy:v" + REFERENCE,
            "connect.log_level", "info",
            "connect.proxy_concurrency", "1");

    @Override
    public Contribution prestart() throws PluginException, InterruptedException {
      List<String> supported =
          member.patiently("Consul's version", Consul::describe).envoyVersions();
      String version = supported.isEmpty() ? FALLBACK : supported.getFirst();
      Contribution.Builder given = Contribution.builder().variable("NOMAD_envoy_version", version);
      // A variable hides the node's meta of the same name.
      NODE_META.forEach(
          (key, usual) ->
              given.variable(
                  "meta." + key,
                  member.node().meta().getOrDefault(key, usual).replace(REFERENCE, version)));
      return given.doneUntilReboot().build();
    }
  }
}
