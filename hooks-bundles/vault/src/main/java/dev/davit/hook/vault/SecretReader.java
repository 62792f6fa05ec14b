package dev.davit.hook.vault;

import dev.davit.api.data.Data;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Makes a template's call once, with what version 2 of the KV engine needs added to its path. */
record SecretReader(VaultClient client, Access access, SecretCall call) {
  private static final List<String> KV2_ROUTES = List.of("data", "metadata", "subkeys");

  Data read() throws VaultException, InterruptedException {
    Optional<String> mount = call.wantsCertificate() ? Optional.empty() : kv2Mount();
    String path = mount.map(this::routed).orElse(call.path());
    if (call.writes()) {
      Data fields = Data.of(call.fields());
      Data body = mount.isPresent() ? Data.EMPTY.with("data", fields) : fields;
      return client.write(access, path, body, call.fields().values());
    } else if (!call.lists()) {
      return client.read(access, path, call.parameters());
    }
    try {
      return client.read(access, path, Map.of("list", "true"));
    } catch (VaultException failure) {
      if (failure.is(VaultException.NOT_FOUND)) {
        return Data.EMPTY;
      }
      throw failure;
    }
  }

  /** Ends in a slash. Vault tells any token of a mount in which it may do something. */
  private Optional<String> kv2Mount() throws VaultException, InterruptedException {
    try {
      Data mount =
          Replies.objectAt(
              client.read(access, "sys/internal/ui/mounts/" + call.path(), Map.of()), "data");
      return Optional.of(mount.text("path"))
          .filter(_ -> Replies.objectAt(mount, "options").text("version").equals("2"))
          .filter((call.path() + "/")::startsWith);
    } catch (VaultException failure) {
      if (failure.isRefusal()) {
        return Optional.empty();
      }
      throw failure;
    }
  }

  private String routed(String mount) {
    String rest = call.path().substring(Math.min(mount.length(), call.path().length()));
    boolean hasRoute =
        call.lists()
            ? (rest + "/").startsWith("metadata/")
            : KV2_ROUTES.stream().anyMatch(route -> rest.startsWith(route + "/"));
    return hasRoute ? call.path() : mount + (call.lists() ? "metadata/" : "data/") + rest;
  }
}
