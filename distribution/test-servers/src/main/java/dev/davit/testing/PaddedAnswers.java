package dev.davit.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** A server on loopback whose every answer is one JSON text, after any amount of white space. */
public final class PaddedAnswers implements AutoCloseable {
  private final HttpServer server;
  private final byte[] json;
  private volatile long size;

  public PaddedAnswers(String json) throws IOException {
    this.json = json.getBytes(UTF_8);
    size = this.json.length;
    server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  /** As HOST:PORT. */
  public String address() {
    return "127.0.0.1:" + server.getAddress().getPort();
  }

  /** Sets the length of later answers, which are never held whole. */
  public void padTo(long bytes) {
    size = bytes;
  }

  private void answer(HttpExchange exchange) throws IOException {
    byte[] spaces = " ".repeat(64 << 10).getBytes(UTF_8);
    try (exchange) {
      exchange.sendResponseHeaders(200, size);
      for (long left = size - json.length; left > 0; left -= spaces.length) {
        exchange.getResponseBody().write(spaces, 0, (int) Math.min(left, spaces.length));
      }
      exchange.getResponseBody().write(json);
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
