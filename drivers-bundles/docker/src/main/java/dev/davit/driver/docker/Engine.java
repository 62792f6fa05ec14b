package dev.davit.driver.docker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.data.Data;
import dev.davit.wire.Endpoint;
import dev.davit.wire.Http;
import dev.davit.wire.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The engine's HTTP API, in a version that both sides speak. Paths are given without it. */
final class Engine {
  // The numbers after "1.": that of Docker 19.03, and that of Docker 25.
  private static final int OLDEST = 40;
  private static final int PREFERRED = 44;

  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final Duration PATIENCE_FOR_GREETING = Duration.ofSeconds(15);
  private static final int MOST_BYTES = 64 << 20;
  private static final byte[] NOTHING = {};
  private static final Map<String, String> JSON = Map.of("Content-Type", "application/json");

  private interface Call<T> {
    T make() throws IOException, InterruptedException;
  }

  private final EngineAddress address;
  private final Endpoint endpoint;
  private volatile int version;

  Engine(EngineAddress address) {
    this.address = address;
    this.endpoint = address.endpoint();
  }

  /** Agrees on a version anew, as the engine may have been upgraded, and gives its description. */
  Data greet() throws IOException, InterruptedException {
    Http.Request request = new Http.Request("GET", "/version", Map.of(), NOTHING);
    Data about = object(send(request, PATIENCE_FOR_GREETING));
    version = agree(about.text("MinAPIVersion"), about.text("ApiVersion"));
    return about;
  }

  static int agree(String oldest, String newest) throws IOException {
    if (minor(newest) < OLDEST) {
      throw new IOException(
          "Davit needs Docker 19.03 or later, but this one's API version is \"" + newest + "\"");
    }
    return Math.min(minor(newest), Math.max(minor(oldest), PREFERRED));
  }

  private static int minor(String version) {
    return version.matches("1\\.\\d{1,4}") ? Integer.parseInt(version.substring(2)) : 0;
  }

  /** The number after "1." of the agreed version. */
  int version() throws IOException, InterruptedException {
    if (version == 0) {
      greet();
    }
    return version;
  }

  Data get(String path) throws IOException, InterruptedException {
    return object(call("GET", path, NOTHING));
  }

  Optional<Data> find(String path) throws IOException, InterruptedException {
    try {
      return Optional.of(get(path));
    } catch (EngineException e) {
      if (e.status() != EngineException.NOT_FOUND) {
        throw e;
      }
      return Optional.empty();
    }
  }

  Optional<Data> inspect(String container) throws IOException, InterruptedException {
    return find("/containers/" + Http.encode(container) + "/json");
  }

  /** The containers, running or not, that pass a filter such as {@code label}. */
  List<Data> containers(String filter, String... values) throws IOException, InterruptedException {
    String filters = new String(Json.write(Data.EMPTY.with(filter, List.of(values))), UTF_8);
    byte[] answer = call("GET", "/containers/json?all=1&filters=" + Http.encode(filters), NOTHING);
    return Data.EMPTY
        .with("all", Json.read(answer).orElseThrow(this::notDocker))
        .list("all", Data.class);
  }

  /** Gives the answer, if there is one. */
  Data post(String path, Data body) throws IOException, InterruptedException {
    byte[] answer = call("POST", path, body.isEmpty() ? NOTHING : Json.write(body));
    return answer.length == 0 ? Data.EMPTY : object(answer);
  }

  /** Harmless if the thing is gone. */
  void delete(String path) throws IOException, InterruptedException {
    try {
      call("DELETE", path, NOTHING);
    } catch (EngineException e) {
      if (e.status() != EngineException.NOT_FOUND) {
        throw e;
      }
    }
  }

  /** Kills it if need be. Its anonymous volumes go with it. */
  void remove(String container) throws IOException, InterruptedException {
    delete("/containers/" + Http.encode(container) + "?force=1&v=1");
  }

  /** For an answer that takes as long as it takes. */
  Http.Stream stream(String method, String path, Map<String, String> headers)
      throws IOException, InterruptedException {
    Http.Request request = request(method, path, headers, NOTHING);
    return accepted(reach(() -> Http.open(endpoint, request)));
  }

  Http.Stream upload(String path, InputStream archive, long size)
      throws IOException, InterruptedException {
    Map<String, String> headers =
        Map.of("Content-Type", "application/x-tar", "Content-Length", Long.toString(size));
    Http.Request request = request("POST", path, headers, NOTHING);
    return accepted(reach(() -> Http.upload(endpoint, request, archive)));
  }

  Http.Upgraded upgrade(String path, Data body) throws IOException, InterruptedException {
    Map<String, String> headers = new HashMap<>(JSON);
    headers.putAll(Map.of("Connection", "Upgrade", "Upgrade", "tcp"));
    Http.Request request = request("POST", path, headers, Json.write(body));
    Http.Upgraded connection = reach(() -> Http.upgrade(endpoint, request));
    accepted(connection.answer());
    return connection;
  }

  /** Reads the JSON lines of a long operation, which reports its failure in one of them. */
  static void readProgress(Http.Stream answer, Consumer<Data> progress) throws IOException {
    try (answer;
        BufferedReader lines = new BufferedReader(new InputStreamReader(answer.body(), UTF_8))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        Data message = Json.readObject(line.getBytes(UTF_8)).orElse(Data.EMPTY);
        if (message.has("errorDetail") || message.has("error")) {
          String detail = message.block("errorDetail").text("message");
          throw new EngineException(500, detail.isEmpty() ? message.text("error") : detail);
        }
        progress.accept(message);
      }
    }
  }

  private byte[] call(String method, String path, byte[] body)
      throws IOException, InterruptedException {
    return send(request(method, path, JSON, body), PATIENCE);
  }

  private Http.Request request(String method, String path, Map<String, String> headers, byte[] body)
      throws IOException, InterruptedException {
    return new Http.Request(method, "/v1." + version() + path, headers, body);
  }

  private byte[] send(Http.Request request, Duration patience)
      throws IOException, InterruptedException {
    Http.Reply reply = reach(() -> Http.send(endpoint, request, patience, MOST_BYTES));
    if (reply.status() >= 400) {
      throw refusal(reply.status(), reply.body());
    }
    return reply.body();
  }

  private <T> T reach(Call<T> call) throws IOException, InterruptedException {
    try {
      return call.make();
    } catch (IOException e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      version = 0;
      throw new IOException(
          "Docker does not answer at " + address.url() + ": " + e.getMessage(), e);
    }
  }

  private static Http.Stream accepted(Http.Stream answer) throws IOException {
    if (answer.status() < 400) {
      return answer;
    }
    try (answer) {
      throw refusal(answer.status(), answer.body().readNBytes(64 << 10));
    }
  }

  private static EngineException refusal(int status, byte[] body) {
    String message = Json.readObject(body).orElse(Data.EMPTY).text("message").strip();
    if (!message.isEmpty()) {
      return new EngineException(status, message);
    }
    // A proxy answers in plain words, as does a port that wants TLS.
    String words = new String(body, UTF_8).strip();
    String reason = words.matches("[^<{\\p{Cntrl}]{1,200}") ? ": " + words : "";
    return new EngineException(status, "Docker answered " + status + reason);
  }

  private Data object(byte[] answer) throws IOException {
    return Json.readObject(answer).orElseThrow(this::notDocker);
  }

  private IOException notDocker() {
    return new IOException("what listens at " + address.url() + " does not answer as Docker does");
  }
}
