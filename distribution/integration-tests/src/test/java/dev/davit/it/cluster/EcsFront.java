package dev.davit.it.cluster;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;

/** Stands before moto and notes each call that changes a task, so that none can pass unseen. */
final class EcsFront implements AutoCloseable {
  private final URI moto;
  private final HttpServer server;
  private final HttpClient client =
      HttpClient.newBuilder()
          .proxy(HttpClient.Builder.NO_PROXY)
          .version(HttpClient.Version.HTTP_1_1)
          .build();
  private final List<String> changes = new CopyOnWriteArrayList<>();
  private final AtomicBoolean withholding = new AtomicBoolean();

  EcsFront(String moto) throws IOException {
    this.moto = URI.create(moto);
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::pass);
    server.start();
  }

  int port() {
    return server.getAddress().getPort();
  }

  /** Each "RunTask" and "StopTask" that moto has carried out. */
  List<String> changes() {
    return List.copyOf(changes);
  }

  /** The next RunTask starts its task, and is never answered. */
  void withholdNextStart() {
    withholding.set(true);
  }

  private void pass(HttpExchange exchange) throws IOException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(moto)
            .POST(BodyPublishers.ofByteArray(exchange.getRequestBody().readAllBytes()));
    for (String header : List.of("Authorization", "Content-Type", "X-Amz-Target")) {
      request.header(header, exchange.getRequestHeaders().getFirst(header));
    }
    HttpResponse<byte[]> answer =
        client.sendAsync(request.build(), BodyHandlers.ofByteArray()).join();
    String action = exchange.getRequestHeaders().getFirst("X-Amz-Target").split("\\.")[1];
    if (action.equals("RunTask") || action.equals("StopTask")) {
      changes.add(action);
    }
    if (!action.equals("RunTask") || !withholding.getAndSet(false)) {
      try (exchange) {
        exchange.sendResponseHeaders(answer.statusCode(), answer.body().length);
        exchange.getResponseBody().write(answer.body());
      }
    }
  }

  @Override
  public void close() {
    server.stop(0);
    client.shutdownNow();
  }
}
