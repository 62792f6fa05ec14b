package dev.davit.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A successful answer, read whole. */
public final class Response {
  private final int status;
  private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final byte[] body;

  Response(int status, Map<String, List<String>> headers, byte[] body) {
    this.status = status;
    this.body = body;
    headers.forEach(
        (name, values) -> {
          if (name != null) {
            this.headers.put(name, String.join(", ", values));
          }
        });
  }

  /** The HTTP status, from 200 to 299. */
  public int status() {
    return status;
  }

  /** A header's value. */
  public Optional<String> header(String name) {
    return Optional.ofNullable(headers.get(name));
  }

  /** The index of the state that was read, for {@link Request#after}; 0 if there is none. */
  public long index() {
    try {
      return Long.parseLong(headers.getOrDefault("X-Nomad-Index", "0"));
    } catch (NumberFormatException e) {
      return 0;
    }
  }

  /** The body. */
  public byte[] bytes() {
    return body.clone();
  }

  /** The body, as UTF-8. */
  public String text() {
    return new String(body, UTF_8);
  }

  /**
   * The body, as JSON. An empty one reads as null.
   *
   * @throws DavitException if it is something else
   */
  public Json json() {
    try {
      return body.length == 0 ? Json.of(null) : JsonText.parse(body);
    } catch (IllegalArgumentException e) {
      throw new DavitException("the answer is not JSON; is that an agent's address?", e);
    }
  }
}
