package dev.davit.testing;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A real image registry in a Docker engine's namespace, which admits one user. */
public final class RegistryServer implements AutoCloseable {
  public static final String USER = "ann";
  public static final String PASSWORD = "s3cret?>~";

  private static final Path PROGRAM = Path.of("/usr/bin/docker-registry");

  private final Server server;

  private RegistryServer(Server server) {
    this.server = server;
  }

  /** Returns once it is ready. The folder is created. */
  public static RegistryServer start(Path folder, NetworkNamespace network) throws Exception {
    Needs.that(Files.isExecutable(PROGRAM), "docker-registry");
    int port = network.sharedPort();
    Files.writeString(
        Files.createDirectories(folder).resolve("users"),
        network.run("htpasswd", "-Bbn", USER, PASSWORD));
    Files.writeString(
        folder.resolve("registry.yml"),
        """
        version: 0.1
        storage: {filesystem: {rootdirectory: %1$s/images}}
        http: {addr: "127.0.0.1:%2$d"}
        auth: {htpasswd: {realm: test, path: %1$s/users}}
        """
            .formatted(folder, port));
    Server server =
        new Server(folder, port, List.of(PROGRAM.toString(), "serve", "registry.yml"), network);
    server.awaitReady(() -> server.call("GET", "/v2/", "", "").statusCode() == 401);
    return new RegistryServer(server);
  }

  /** As an image's name begins: {@code 127.0.0.1:PORT}. */
  public String host() {
    return server.address.substring("http://".length());
  }

  /** Publishes one of the engine's images, and gives its new name, which the engine lacks. */
  public String publish(DockerServer engine, String image, String name) throws Exception {
    String published = host() + "/" + name;
    engine.docker("login", "--username=" + USER, "--password=" + PASSWORD, host());
    engine.docker("tag", image, published);
    engine.docker("push", published);
    engine.docker("rmi", published);
    return published;
  }

  /** It has a line for each request. */
  public String log() throws Exception {
    return server.log();
  }

  @Override
  public void close() {
    server.close();
  }
}
