package dev.davit.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;

/** A program that serves HTTP on loopback, with a bare environment and a folder of its own. */
final class Server implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final Duration PAUSE = Duration.ofMillis(50);

  final String address;
  private final Path log;
  private final Process process;
  private final HttpClient client =
      HttpClient.newBuilder()
          .proxy(HttpClient.Builder.NO_PROXY)
          .version(HttpClient.Version.HTTP_1_1)
          .build();

  Server(Path folder, int port, List<String> command) throws IOException {
    address = "http://127.0.0.1:" + port;
    log = folder.resolve("server.log");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().clear();
    builder.environment().put("HOME", folder.toString());
    process = builder.start();
  }

  /** Runs it inside the namespace, on a {@link NetworkNamespace#sharedPort}. */
  Server(Path folder, int port, List<String> command, NetworkNamespace network) throws IOException {
    this(folder, port, network.command(command.toArray(String[]::new)));
  }

  static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  /** Ends the program if it never gets ready. */
  void awaitReady(Callable<Boolean> ready) throws Exception {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!holds(ready)) {
      if (!process.isAlive() || Instant.now().isAfter(deadline)) {
        close();
        throw new IOException("the server did not get ready, having said:\n" + log());
      }
      Thread.sleep(PAUSE);
    }
  }

  private static boolean holds(Callable<Boolean> condition) throws Exception {
    try {
      return condition.call();
    } catch (IOException _) {
      return false;
    }
  }

  String log() throws IOException {
    return Files.readString(log);
  }

  HttpResponse<String> call(String method, String path, String body, String token)
      throws IOException, InterruptedException {
    return send(
        request(path)
            .header("Authorization", "Bearer " + token)
            .method(method, BodyPublishers.ofString(body)));
  }

  HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create(address + path)).timeout(PATIENCE);
  }

  HttpResponse<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
    return client.send(request.build(), BodyHandlers.ofString());
  }

  /** For a program that has to clear up after itself. */
  void stopGently() throws InterruptedException {
    process.destroy();
    process.waitFor(PATIENCE);
    close();
  }

  @Override
  public void close() {
    client.shutdownNow();
    process.destroyForcibly().onExit().join();
  }
}
