package dev.davit.testing;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A real Consul in memory, which denies all that its ACLs do not allow. */
public final class ConsulServer implements AutoCloseable {
  public static final String ROOT = "root";

  private final Path folder;
  private final int port;
  private final List<String> command;
  private Server server;

  private ConsulServer(Path folder, int port, List<String> command) throws Exception {
    this.folder = folder;
    this.port = port;
    this.command = command;
    server = launch(folder, port, command);
  }

  /** Returns once it is ready. The folder is created. */
  public static ConsulServer start(Path folder) throws Exception {
    return start(folder, "");
  }

  /** With more of its configuration, in HCL. */
  public static ConsulServer start(Path folder, String configuration) throws Exception {
    return start(folder, Server.freePort(), "127.0.0.1", List.of(), configuration);
  }

  /** Inside the namespace, where its node has this address. Its API is on loopback. */
  public static ConsulServer start(Path folder, NetworkNamespace network, String nodeAddress)
      throws Exception {
    return start(folder, network.sharedPort(), nodeAddress, network.command(), "");
  }

  private static ConsulServer start(
      Path folder, int port, String nodeAddress, List<String> wrapper, String configuration)
      throws Exception {
    Files.writeString(Files.createDirectories(folder).resolve("more.hcl"), configuration);
    Files.writeString(
        folder.resolve("consul.hcl"),
        """
        disable_update_check = true
        primary_datacenter   = "dc1"
        node_name            = "one"
        ports { http = %d server = %d serf_lan = %d grpc = %d serf_wan = -1 dns = -1 }
        acl {
          enabled        = true
          default_policy = "deny"
          tokens { master = "root" agent = "root" }
        }
        """
            .formatted(port, Server.freePort(), Server.freePort(), Server.freePort()));
    Stream<String> words =
        Stream.of(
            Programs.CONSUL.path().toString(),
            "agent",
            "-dev",
            "-bind=" + nodeAddress,
            "-client=127.0.0.1",
            "-config-file=consul.hcl",
            "-config-file=more.hcl");
    return new ConsulServer(folder, port, Stream.concat(wrapper.stream(), words).toList());
  }

  private static Server launch(Path folder, int port, List<String> command) throws Exception {
    Server server = new Server(folder, port, command);
    server.awaitReady(
        () ->
            server.call("GET", "/v1/connect/ca/roots", "", ROOT).body().contains("RootCert")
                && server.call("GET", "/v1/catalog/nodes", "", ROOT).body().contains("\"one\""));
    return server;
  }

  /** For a second listener. */
  public static int freePort() throws IOException {
    return Server.freePort();
  }

  public String address() {
    return server.address;
  }

  /** Its paths, here and below, are without {@code /v1/}. */
  public HttpResponse<String> call(String method, String path, String body, String token)
      throws IOException, InterruptedException {
    return server.call(method, "/v1/" + path, body, token);
  }

  /** As root; it must succeed. Apostrophes in the body stand for double quotes. */
  public String must(String method, String path, String body)
      throws IOException, InterruptedException {
    HttpResponse<String> response = call(method, path, body.replace('\'', '"'), ROOT);
    if (response.statusCode() != 200) {
      throw new IOException(path + ": " + response.statusCode() + " " + response.body());
    }
    return response.body();
  }

  /** After {@link #close}: on the same ports, having forgotten everything. */
  public void startAgain() throws Exception {
    server = launch(folder, port, command);
  }

  @Override
  public void close() {
    server.close();
  }
}
