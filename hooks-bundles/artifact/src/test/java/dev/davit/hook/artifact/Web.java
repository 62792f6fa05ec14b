package dev.davit.hook.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A loopback server whose answers a test sets. */
final class Web implements AutoCloseable {
  private final HttpServer server;
  private final String scheme;
  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
  final List<HttpExchange> requests = new CopyOnWriteArrayList<>();

  Web() {
    this("127.0.0.1");
  }

  Web(String loopback) {
    this(bound(loopback), "http");
  }

  Web(HttpServer server, String scheme) {
    this.server = server;
    this.scheme = scheme;
    server.setExecutor(threads);
    server.start();
  }

  private static HttpServer bound(String loopback) {
    try {
      return HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral(loopback), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String url(String path) {
    InetSocketAddress address = server.getAddress();
    return scheme + "://" + address.getAddress().getHostAddress() + ":" + address.getPort() + path;
  }

  /** Gives the path's URL. */
  String on(String path, HttpHandler handler) {
    server.createContext(
        path,
        exchange -> {
          requests.add(exchange);
          try (exchange) {
            handler.handle(exchange);
          }
        });
    return url(path);
  }

  String serve(String path, byte[] content) {
    return on(path, exchange -> send(exchange, 200, content));
  }

  String serve(String path, String content) {
    return serve(path, content.getBytes(UTF_8));
  }

  String redirect(String path, String location) {
    return on(
        path,
        exchange -> {
          exchange.getResponseHeaders().set("Location", location);
          exchange.sendResponseHeaders(302, -1);
        });
  }

  /** Sends the first of two thousand bytes, and no more. */
  String stall(String path) {
    return on(
        path,
        exchange -> {
          exchange.sendResponseHeaders(200, 2000);
          exchange.getResponseBody().write(new byte[1000]);
          exchange.getResponseBody().flush();
          try {
            new CountDownLatch(1).await();
          } catch (InterruptedException _) {
            // The server closes.
          }
        });
  }

  static void send(HttpExchange exchange, int status, byte[] content) throws IOException {
    exchange.sendResponseHeaders(status, content.length == 0 ? -1 : content.length);
    exchange.getResponseBody().write(content);
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.stop(0);
  }
}
