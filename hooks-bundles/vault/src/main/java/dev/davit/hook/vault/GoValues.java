package dev.davit.hook.vault;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.extension.TemplateValue;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Vault's answers in the shapes that templates written for Nomad expect. */
final class GoValues {
  private GoValues() {}

  static Object of(SecretCall call, Data reply) throws PluginException {
    Data data = Replies.objectAt(reply, "data");
    if (call.lists()) {
      return texts(data, "keys").stream().sorted().toList();
    }
    return call.wantsCertificate() ? certificate(data) : secret(reply);
  }

  private static Data secret(Data reply) {
    Data auth = Replies.objectAt(reply, "auth");
    return struct(
        Data.builder()
            .put("RequestID", reply.text("request_id"))
            .put("LeaseID", reply.text("lease_id"))
            .put("LeaseDuration", reply.number("lease_duration"))
            .put("Renewable", reply.flag("renewable"))
            .put("Data", withNumbersAsText(Replies.objectAt(reply, "data")))
            .put("Warnings", texts(reply, "warnings"))
            .put("Auth", auth.isEmpty() ? TemplateValue.NIL.data() : auth(auth))
            .put("WrapInfo", TemplateValue.NIL.data()));
  }

  private static Data auth(Data auth) {
    return struct(
        Data.builder()
            .put("ClientToken", auth.text("client_token"))
            .put("Accessor", auth.text("accessor"))
            .put("Policies", texts(auth, "policies"))
            .put("Metadata", Replies.objectAt(auth, "metadata"))
            .put("LeaseDuration", auth.number("lease_duration"))
            .put("Renewable", auth.flag("renewable")));
  }

  private static Data certificate(Data data) throws PluginException {
    if (!(data.get("certificate") instanceof String certificate)) {
      throw PluginException.fatal("Vault's answer holds no certificate");
    }
    TemplateValue fields =
        TemplateValue.struct(
            Data.builder()
                .put("Cert", pem(certificate))
                .put("Key", pem(data.text("private_key")))
                .put("CA", pem(data.text("issuing_ca")))
                .put("CAChain", texts(data, "ca_chain").stream().map(GoValues::pem).toList())
                .build());
    return fields.member("Data", fields.data()).data();
  }

  private static String pem(String text) {
    return text.isEmpty() ? "" : text.strip() + "\n";
  }

  /** In Go they are of the type json.Number, which is text to all but an encoder. */
  private static @Nullable Object withNumbersAsText(@Nullable Object value) {
    return switch (value) {
      case Long number -> TemplateValue.of(number.toString()).jsonAs(number).data();
      case List<?> items ->
          items.stream().map(item -> Objects.requireNonNull(withNumbersAsText(item))).toList();
      case Data map when TemplateValue.read(map).isEmpty() -> {
        Data.Builder copy = Data.builder();
        map.keys().forEach(key -> copy.put(key, withNumbersAsText(map.get(key))));
        yield copy.build();
      }
      case null, default -> value;
    };
  }

  private static List<String> texts(Data data, String key) {
    return data.get(key) instanceof List ? data.texts(key) : List.of();
  }

  private static Data struct(Data.Builder fields) {
    return TemplateValue.struct(fields.build()).data();
  }
}
