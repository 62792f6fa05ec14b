package dev.davit.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Calls a server that a test has started. */
record Client(InetSocketAddress server) {
  static final JsonMapper JSON = new JsonMapper();
  private static final HttpClient HTTP =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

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

  CompletableFuture<Answer> start(String method, String path, String body, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.getPort() + path))
            .method(method, BodyPublishers.ofString(body));
    if (headers.length > 0) {
      request.headers(headers);
    }
    return HTTP.sendAsync(request.build(), BodyHandlers.ofString()).thenApply(Answer::new);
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
