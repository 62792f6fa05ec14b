package dev.davit.hook.consul.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.data.Data;
import dev.davit.wire.Endpoint;
import dev.davit.wire.Http;
import dev.davit.wire.Json;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Calls the local Consul agent. It holds no thread or connection between calls. */
public final class Consul {
  private static final int MOST_BYTES = 64 << 20;
  private static final int LONGEST_REASON = 300;
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);

  /**
   * An answer.
   *
   * @param value null if Consul has no such thing
   * @param index what a blocking query waits beyond
   */
  public record Found(@Nullable Object value, long index) {
    public Data object() {
      return value instanceof Data object ? object : Data.EMPTY;
    }

    public List<Data> objects() {
      return value instanceof List<?> items
          ? items.stream().filter(Data.class::isInstance).map(Data.class::cast).toList()
          : List.of();
    }
  }

  private final Settings settings;
  private final Endpoint endpoint;
  private volatile Optional<ConsulAgent> agent = Optional.empty();

  public Consul(Settings settings) {
    this.settings = settings;
    Address address = settings.address();
    endpoint =
        address.tls()
            ? Endpoint.tls(address.host(), address.port(), settings::tls)
            : address.bare();
  }

  public Settings settings() {
    return settings;
  }

  /** Asks Consul what it is. If the token may not ask, that is {@link ConsulAgent#UNKNOWN}. */
  public ConsulAgent describe() throws ConsulException, InterruptedException {
    ConsulAgent described;
    try {
      described = ConsulAgent.of(send(Call.get("agent/self")).object());
    } catch (ConsulException failure) {
      if (failure.status() != 403) {
        throw failure;
      }
      described = ConsulAgent.UNKNOWN;
    }
    agent = Optional.of(described);
    return described;
  }

  /** The last description; empty if Consul has never given one. */
  public Optional<ConsulAgent> lastDescribed() {
    return agent;
  }

  public Found send(Call call) throws ConsulException, InterruptedException {
    return send(call, settings.timeout());
  }

  /** A blocking query. It may well return with no change. */
  public Found await(Call call, long index) throws ConsulException, InterruptedException {
    // Consul adds up to a sixteenth of the wait.
    return send(
        call.with("index", Long.toString(Math.max(1, index)))
            .with("wait", LONGEST_WAIT.toSeconds() + "s"),
        LONGEST_WAIT.plus(LONGEST_WAIT.dividedBy(16)).plus(settings.timeout()));
  }

  private Found send(Call call, Duration patience) throws ConsulException, InterruptedException {
    if (!settings.isEnabled()) {
      throw new ConsulException(0, "the agent's consul block says enabled = false");
    }
    Data body = call.body();
    Http.Request request =
        new Http.Request(
            call.method(),
            call.target(),
            headers(call),
            body == null ? new byte[0] : Json.write(body));
    Http.Reply reply;
    try {
      reply = Http.send(endpoint, request, patience, MOST_BYTES);
    } catch (IOException e) {
      throw new ConsulException(
          0, "Consul at %s cannot be reached: %s".formatted(settings.address(), e.getMessage()));
    }
    String header = reply.headers().getOrDefault("X-Consul-Index", "");
    long index = header.matches("\\d{1,18}") ? Long.parseLong(header) : 0;
    if (reply.status() == 200) {
      return new Found(Json.read(reply.body()).orElse(null), index);
    } else if (reply.status() == 404 && index > 0) {
      return new Found(null, index);
    }
    throw new ConsulException(
        reply.status(),
        "Consul answered %s with %d: %s".formatted(call, reply.status(), reason(reply, call)));
  }

  private Map<String, String> headers(Call call) {
    Map<String, String> headers = new HashMap<>();
    if (!tokenOf(call).isEmpty()) {
      headers.put("X-Consul-Token", tokenOf(call));
    }
    settings
        .basicAuth()
        .map(auth -> Base64.getEncoder().encodeToString(auth.getBytes(UTF_8)))
        .ifPresent(auth -> headers.put("Authorization", "Basic " + auth));
    return headers;
  }

  private String tokenOf(Call call) {
    return call.token().isEmpty() ? settings.token() : call.token();
  }

  private String reason(Http.Reply reply, Call call) {
    String text = new String(reply.body(), UTF_8).replaceAll("[\\s\\p{Cntrl}]+", " ").strip();
    String safe = tokenOf(call).isEmpty() ? text : text.replace(tokenOf(call), "(the token)");
    return safe.substring(0, Math.min(safe.length(), LONGEST_REASON));
  }
}
