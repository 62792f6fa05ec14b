package dev.davit.testing;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A real Vault on disk, inside a network namespace, which keeps its tokens and secrets through a
 * restart. It starts with no secrets engine.
 */
public final class DurableVault implements AutoCloseable {
  private final Path folder;
  private final NetworkNamespace network;
  private final int port;
  private final String unsealKey;
  private final String rootToken;
  private volatile Server server;

  /** Returns once it is ready. The folder is created. */
  public DurableVault(Path folder, NetworkNamespace network) throws Exception {
    this.folder = Files.createDirectories(folder);
    this.network = network;
    port = network.sharedPort();
    Files.writeString(
        folder.resolve("vault.hcl"),
        """
        disable_mlock      = true
        disable_clustering = true
        storage "file" { path = "storage" }
        listener "tcp" {
          address     = "127.0.0.1:%d"
          tls_disable = true
        }
        """
            .formatted(port));
    server = launch(folder, network, port);
    String keys =
        server
            .call("PUT", "/v1/sys/init", "{\"secret_shares\": 1, \"secret_threshold\": 1}", "")
            .body();
    unsealKey = firstText(keys, "keys");
    rootToken = firstText(keys, "root_token");
    unseal();
  }

  private static Server launch(Path folder, NetworkNamespace network, int port) throws Exception {
    String program = Programs.VAULT.path().toString();
    Server server =
        new Server(folder, port, List.of(program, "server", "-config=vault.hcl"), network);
    server.awaitReady(() -> server.call("GET", "/v1/sys/seal-status", "", "").statusCode() == 200);
    return server;
  }

  private static String firstText(String json, String key) throws IOException {
    return Pattern.compile("\"" + key + "\":\\[?\"([^\"]+)")
        .matcher(json)
        .results()
        .findFirst()
        .orElseThrow(() -> new IOException("Vault was not initialised: " + json))
        .group(1);
  }

  private void unseal() throws Exception {
    must("PUT", "sys/unseal", "{'key': '" + unsealKey + "'}");
    server.awaitReady(() -> call("GET", "auth/token/lookup-self", "").statusCode() == 200);
  }

  public String address() {
    return server.address;
  }

  /** As root. The path is without {@code /v1/}, and apostrophes stand for double quotes. */
  public HttpResponse<String> call(String method, String path, String json)
      throws IOException, InterruptedException {
    return server.call(method, "/v1/" + path, json.replace('\'', '"'), rootToken);
  }

  /** As {@link #call}, but it must succeed. */
  public String must(String method, String path, String json)
      throws IOException, InterruptedException {
    HttpResponse<String> response = call(method, path, json);
    if (response.statusCode() / 100 != 2) {
      throw new IOException(path + ": " + response.statusCode() + " " + response.body());
    }
    return response.body();
  }

  /** After {@link #close}. It is sealed for a moment, as after any restart. */
  public void startAgain() throws Exception {
    server = launch(folder, network, port);
    unseal();
  }

  /** Kills it. */
  @Override
  public void close() {
    server.close();
  }
}
