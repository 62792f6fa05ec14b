package dev.davit.hook.vault;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.data.Data;
import dev.davit.wire.Json;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Vault's HTTP API, as data in and data out. Paths are plain text, without {@code /v1/}. */
final class VaultClient {
  private static final int LONGEST_REASON = 400;
  private static final int SHORTEST_SECRET = 3;
  private static final int UNAVAILABLE = 503;

  private final Settings settings;
  private @Nullable Connections connections;
  private boolean closed;

  VaultClient(Settings settings) {
    this.settings = settings;
  }

  Data read(Access access, String path, Map<String, String> parameters)
      throws VaultException, InterruptedException {
    return call(access, request(path, parameters).GET(), List.of());
  }

  /**
   * What Vault says of a refused request is cleaned of {@code secrets}, since it may quote them.
   */
  Data write(Access access, String path, Data body, Collection<String> secrets)
      throws VaultException, InterruptedException {
    HttpRequest.Builder request =
        request(path, Map.of())
            .header("Content-Type", "application/json")
            .PUT(BodyPublishers.ofByteArray(Json.write(body)));
    return call(access, request, secrets);
  }

  /** Gives the time that the token now has. Zero asks for as much as is usual. */
  Duration renewToken(Access access, Duration increment)
      throws VaultException, InterruptedException {
    Data body = Data.EMPTY.with("increment", increment.toSeconds());
    return Leases.durationIn(
        Replies.objectAt(write(access, "auth/token/renew-self", body, List.of()), "auth"));
  }

  private HttpRequest.Builder request(String path, Map<String, String> parameters)
      throws VaultException {
    if (!settings.isEnabled()) {
      throw VaultException.noAnswer("Vault is not enabled in the agent's configuration");
    }
    List<String> segments = List.of(path.split("/", -1));
    if (segments.contains(".") || segments.contains("..")) {
      throw new VaultException(
          VaultException.BAD_REQUEST, "a Vault path cannot hold \".\" or \"..\"");
    }
    StringJoiner target = new StringJoiner("/", settings.address() + "/v1/", "");
    segments.forEach(segment -> target.add(encode(segment)));
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    parameters.forEach((name, value) -> query.add(encode(name) + "=" + encode(value)));
    return HttpRequest.newBuilder(URI.create(target.toString() + query));
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  private Data call(Access access, HttpRequest.Builder request, Collection<String> secrets)
      throws VaultException, InterruptedException {
    // A Vault Proxy can be set to demand it.
    request.header("X-Vault-Request", "true");
    header(request, "X-Vault-Token", "token", access.token());
    header(request, "X-Vault-Namespace", "namespace", access.namespace());
    HttpResponse<byte[]> response = connections().send(request.build());
    Optional<Data> body =
        response.body().length == 0 ? Optional.of(Data.EMPTY) : Replies.read(response.body());
    int status = response.statusCode();
    if (status / 100 == 2) {
      return body.orElseThrow(
          () -> VaultException.noAnswer("the answer from " + settings.address() + " is not JSON"));
    }
    String errors =
        errorsIn(
            body.orElse(Data.EMPTY), Stream.concat(Stream.of(access.token()), secrets.stream()));
    throw new VaultException(status, describe(status, errors));
  }

  private static void header(HttpRequest.Builder request, String name, String what, String value)
      throws VaultException {
    // Java's own complaint would quote the value.
    if (!value.chars().allMatch(character -> character > ' ' && character <= '~')) {
      throw new VaultException(
          VaultException.BAD_REQUEST,
          "a Vault " + what + " has only printable ASCII, and no space");
    }
    if (!value.isEmpty()) {
      request.header(name, value);
    }
  }

  private String describe(int status, String errors) {
    if (status == UNAVAILABLE && errors.contains("sealed")) {
      return "Vault at " + settings.address() + " is sealed";
    } else if (status / 100 == 3) {
      return "Vault at "
          + settings.address()
          + " redirects to another address, which is not followed";
    }
    return "Vault answered " + status + (errors.isEmpty() ? "" : ": " + errors);
  }

  private static String errorsIn(Data body, Stream<String> secrets) {
    String errors =
        body.get("errors") instanceof List<?> list
            ? list.stream().map(String::valueOf).collect(Collectors.joining("; "))
            : "";
    // The longest first, since one may be part of another.
    for (String secret :
        secrets.sorted(Comparator.comparingInt(String::length).reversed()).toList()) {
      if (secret.length() >= SHORTEST_SECRET) {
        errors = errors.replace(secret, "[hidden]");
      }
    }
    String line =
        errors
            .replaceAll("\\d+ errors? occurred:\\s+\\* ", "")
            .replaceAll("\\s+\\* ", "; ")
            .replaceAll("\\s+", " ")
            .strip();
    return line.substring(0, Math.min(line.length(), LONGEST_REASON));
  }

  private synchronized Connections connections() throws InterruptedException {
    if (closed) {
      throw new InterruptedException("the plugin has been detached");
    }
    if (connections == null) {
      connections = new Connections(settings);
    }
    return connections;
  }

  synchronized void close() throws InterruptedException {
    closed = true;
    if (connections != null) {
      connections.close();
    }
  }
}
