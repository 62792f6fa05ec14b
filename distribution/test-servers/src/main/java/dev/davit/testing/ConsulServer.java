package dev.davit.testing;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A real Consul in memory, which denies all that its ACLs do not allow. */
public final class ConsulServer implements AutoCloseable {
  public static final String ROOT = "root";

  private final Server server;

  private ConsulServer(Server server) {
    this.server = server;
  }

  /** Returns once it is ready. The folder is created. */
  public static ConsulServer start(Path folder) throws Exception {
    String program = Programs.CONSUL.path().toString();
    int port = Server.freePort();
    Files.writeString(
        Files.createDirectories(folder).resolve("consul.hcl"),
        """
        disable_update_check = true
        primary_datacenter   = "dc1"
        ports { http = %d server = %d serf_lan = %d serf_wan = -1 dns = -1 grpc = -1 }
        acl {
          enabled        = true
          default_policy = "deny"
          tokens { master = "root" agent = "root" }
        }
        """
            .formatted(port, Server.freePort(), Server.freePort()));
    Server server =
        new Server(
            folder,
            port,
            List.of(
                program,
                "agent",
                "-dev",
                "-bind=127.0.0.1",
                "-client=127.0.0.1",
                "-config-file=consul.hcl"));
    server.awaitReady(() -> server.call("GET", "/v1/acl/token/self", "", ROOT).statusCode() == 200);
    return new ConsulServer(server);
  }

  public String address() {
    return server.address;
  }

  @Override
  public void close() {
    server.close();
  }
}
