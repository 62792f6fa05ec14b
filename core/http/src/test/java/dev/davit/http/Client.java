package dev.davit.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.WebSocket;
import java.util.Iterator;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Calls a server that a test has started. */
record Client(InetSocketAddress server, String token) {
  static final JsonMapper JSON = new JsonMapper();
  private static final HttpClient HTTP =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  Client(InetSocketAddress server) {
    this(server, "");
  }

  record Answer(HttpResponse<String> response) {
    String text() {
      assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
      return response.body();
    }

    JsonNode json() {
      return JSON.readTree(text());
    }

    String header(String name) {
      return response.headers().firstValue(name).orElse("");
    }

    void isRefused(int status, String... words) {
      assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
      assertThat(header("Content-Type")).startsWith("text/plain");
      assertThat(response.body()).contains(words);
    }
  }

  private HttpRequest.Builder request(String path) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.getPort() + path));
    return token.isEmpty() ? request : request.header("X-Nomad-Token", token);
  }

  CompletableFuture<Answer> start(String method, String path, String body, String... headers) {
    HttpRequest.Builder request = request(path).method(method, BodyPublishers.ofString(body));
    if (headers.length > 0) {
      request.headers(headers);
    }
    return HTTP.sendAsync(request.build(), BodyHandlers.ofString()).thenApply(Answer::new);
  }

  /** The JSON values of a reply that goes on, without its heartbeats. */
  Stream<JsonNode> follow(String path) {
    HttpResponse<InputStream> response =
        HTTP.sendAsync(request(path).build(), BodyHandlers.ofInputStream()).join();
    assertThat(response.statusCode()).isEqualTo(200);
    Iterator<JsonNode> values =
        JSON.readerFor(JsonNode.class)
            .readValues(JSON.createParser(new InputStreamReader(response.body(), UTF_8)));
    return Stream.generate(() -> values.hasNext() ? values.next() : null)
        .takeWhile(Objects::nonNull)
        .filter(value -> !value.isEmpty());
  }

  WebSocket open(String path, WebSocket.Listener listener) {
    URI address = URI.create("ws://127.0.0.1:" + server.getPort() + path);
    return HTTP.newWebSocketBuilder().buildAsync(address, listener).join();
  }

  Answer send(String method, String path, String body, String... headers) {
    return start(method, path, body, headers).join();
  }

  Answer get(String path, String... headers) {
    return send("GET", path, "", headers);
  }

  Answer put(String path, String body) {
    return send("PUT", path, body);
  }

  Socket connect() throws IOException {
    return new Socket(server.getAddress(), server.getPort());
  }

  /** Sends what no well-behaved client would, and hangs up its own side. */
  String raw(String request) throws IOException {
    try (Socket socket = connect()) {
      socket.getOutputStream().write(request.replace("\n", "\r\n").getBytes(UTF_8));
      socket.shutdownOutput();
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
