package dev.davit.driver.docker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;

/** A socket in front of the engine's, at which a test decides what becomes of each request. */
final class Meddler implements AutoCloseable {
  interface Rule {
    void handle(Call call) throws Exception;
  }

  record Call(String line, SocketChannel client, Path engine) {
    void pass() throws IOException {
      relay(Channels.newOutputStream(client));
    }

    /** The engine does it, and the caller never hears so. */
    void passInSecret() throws IOException {
      relay(OutputStream.nullOutputStream());
    }

    void answer(int status, String body) throws IOException {
      client.write(
          UTF_8.encode(
              "HTTP/1.1 %d X\r\nContent-Length: %d\r\n\r\n%s"
                  .formatted(status, body.length(), body)));
      Channels.newInputStream(client).transferTo(OutputStream.nullOutputStream());
    }

    private void relay(OutputStream answer) throws IOException {
      try (SocketChannel server = SocketChannel.open(UnixDomainSocketAddress.of(engine))) {
        server.write(UTF_8.encode(line));
        Callable<Long> rest =
            () -> {
              try (server) {
                return Channels.newInputStream(client).transferTo(Channels.newOutputStream(server));
              }
            };
        Thread.startVirtualThread(new FutureTask<>(rest));
        Channels.newInputStream(server).transferTo(answer);
      }
    }
  }

  private final Path socket;
  private final ServerSocketChannel listener =
      ServerSocketChannel.open(StandardProtocolFamily.UNIX);
  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
  private final Thread accepting;

  Meddler(Path socket, Rule rule) throws IOException {
    this.socket = socket;
    listener.bind(UnixDomainSocketAddress.of(socket));
    accepting = Thread.startVirtualThread(() -> accept(rule));
  }

  private void accept(Rule rule) {
    try {
      while (true) {
        SocketChannel client = listener.accept();
        var _ = threads.submit(() -> serve(client, rule));
      }
    } catch (IOException _) {
      // It has been closed.
    }
  }

  private static boolean serve(SocketChannel client, Rule rule) throws Exception {
    try (client) {
      InputStream in = Channels.newInputStream(client);
      StringBuilder line = new StringBuilder();
      for (int next = 0; next != '\n' && (next = in.read()) >= 0; ) {
        line.append((char) next);
      }
      rule.handle(new Call(line.toString(), client, SharedEngine.server().socket()));
      return true;
    }
  }

  /** An accept that is interrupted can lose its connection unclosed, so it is waited for. */
  @Override
  public void close() throws IOException, InterruptedException {
    listener.close();
    accepting.join();
    threads.shutdownNow();
    threads.close();
    Files.delete(socket);
  }
}
