package dev.davit.testing;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A real Vault in memory, with version 2 of the KV engine at {@code secret/}. */
public final class VaultServer implements AutoCloseable {
  public static final String ROOT = "root";

  private static final Pattern UNSEAL_KEY = Pattern.compile("Unseal Key: (\\S+)\\s");

  private final Server server;

  private VaultServer(Server server) {
    this.server = server;
  }

  /**
   * Returns once it is ready. The folder is created.
   *
   * @param configuration more of it in HCL, such as a second listener
   */
  public static VaultServer start(Path folder, String configuration) throws Exception {
    String program = Programs.VAULT.path().toString();
    int port = Server.freePort();
    Files.writeString(
        Files.createDirectories(folder).resolve("vault.hcl"),
        "disable_clustering = true\n" + configuration);
    Server server =
        new Server(
            folder,
            port,
            List.of(
                program,
                "server",
                "-dev",
                "-dev-root-token-id=" + ROOT,
                "-dev-no-store-token",
                "-dev-listen-address=127.0.0.1:" + port,
                "-config=vault.hcl"));
    server.awaitReady(
        () ->
            UNSEAL_KEY.matcher(server.log()).find()
                && server.call("GET", "/v1/secret/config", "", ROOT).statusCode() == 200);
    return new VaultServer(server);
  }

  /** For a second listener. */
  public static int freePort() throws IOException {
    return Server.freePort();
  }

  public String address() {
    return server.address;
  }

  /** Its paths, here and below, are without {@code /v1/}. */
  public HttpResponse<String> call(String method, String path, String json, String token)
      throws IOException, InterruptedException {
    return server.call(method, "/v1/" + path, json, token);
  }

  /** As root; it must succeed. Apostrophes in the JSON stand for double quotes. */
  public String write(String path, String json) throws IOException, InterruptedException {
    HttpResponse<String> response = call("PUT", path, json.replace('\'', '"'), ROOT);
    if (response.statusCode() / 100 != 2) {
      throw new IOException(path + ": " + response.statusCode() + " " + response.body());
    }
    return response.body();
  }

  /** Lets its holders read and list these paths, and write to them. */
  public void addPolicy(String name, String... paths) throws IOException, InterruptedException {
    StringBuilder rules = new StringBuilder();
    for (String path : paths) {
      rules.append(
          "path \\'%s\\' { capabilities = [\\'read\\', \\'list\\', \\'update\\'] }\\n"
              .formatted(path));
    }
    write("sys/policies/acl/" + name, "{'policy': '" + rules + "'}");
  }

  /** Mounts, at {@code consul/}, an engine whose leases can be renewed. */
  public void mountConsul(ConsulServer consul) throws IOException, InterruptedException {
    write("sys/mounts/consul", "{'type': 'consul'}");
    write(
        "consul/config/access",
        "{'address': '%s', 'token': '%s'}".formatted(consul.address(), ConsulServer.ROOT));
  }

  /** From now on it answers 503. */
  public void seal() throws IOException, InterruptedException {
    write("sys/seal", "{}");
  }

  public void unseal() throws IOException, InterruptedException {
    Matcher key = UNSEAL_KEY.matcher(server.log());
    write("sys/unseal", "{'key': '" + key.results().findFirst().orElseThrow().group(1) + "'}");
  }

  @Override
  public void close() {
    server.close();
  }
}
