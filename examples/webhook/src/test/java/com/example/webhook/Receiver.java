package com.example.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A server on loopback. It records what it accepts, as "PATH AUTHORIZATION BODY". */
final class Receiver implements AutoCloseable {
  final List<String> accepted = new CopyOnWriteArrayList<>();
  final Map<String, Integer> statusByPath = new ConcurrentHashMap<>();
  private final HttpServer server;

  Receiver() throws IOException {
    server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            String path = exchange.getRequestURI().getPath();
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            int status = statusByPath.getOrDefault(path, 204);
            if (status == 204) {
              String token = exchange.getRequestHeaders().getFirst("Authorization");
              accepted.add(path + " " + token + " " + body);
            }
            exchange.sendResponseHeaders(status, -1);
          }
        });
    server.start();
  }

  String url(String path) {
    return "http://127.0.0.1:" + server.getAddress().getPort() + path;
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
