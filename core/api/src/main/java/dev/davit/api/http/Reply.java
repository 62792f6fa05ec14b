package dev.davit.api.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * The answer to a call, with status 200 unless it is given another. Immutable.
 *
 * <p>Making one does not block. Its {@link Writer} may, and is interrupted by a swap.
 */
public final class Reply {
  public static final String JSON = "application/json";
  public static final String TEXT = "text/plain; charset=utf-8";

  /**
   * Makes the body, on the handler's thread. If it fails after some was sent, the connection is
   * cut, so that the client does not take a part for the whole.
   */
  @ConsumerType
  @FunctionalInterface
  public interface Writer {
    void writeTo(Output out) throws Exception;
  }

  private final int status;
  private final Map<String, String> headers;
  private final Writer writer;

  private Reply(int status, Map<String, String> headers, Writer writer) {
    this.status = status;
    this.headers = headers;
    this.writer = writer;
  }

  /**
   * Takes a tree of {@code Data}, maps, lists, streams, text, numbers, booleans and nulls. An
   * {@code Instant} is written in RFC 3339, a {@code Duration} as nanoseconds, a {@code byte[]} in
   * base64.
   */
  public static Reply json(@Nullable Object value) {
    return stream(JSON, out -> out.json(value));
  }

  public static Reply text(String text) {
    return bytes(TEXT, text.getBytes(UTF_8));
  }

  public static Reply bytes(String contentType, byte[] bytes) {
    return stream(contentType, out -> out.bytes().write(bytes));
  }

  public static Reply stream(String contentType, Writer writer) {
    return new Reply(200, Map.of("Content-Type", contentType), writer);
  }

  public static Reply empty() {
    return new Reply(200, Map.of(), _ -> {});
  }

  public Reply withStatus(int code) {
    return new Reply(code, headers, writer);
  }

  /** For a write: the index at which it took effect. */
  public Reply withIndex(long index) {
    return withHeader("X-Nomad-Index", Long.toString(index));
  }

  public Reply withHeader(String name, String value) {
    Map<String, String> all = new LinkedHashMap<>(headers);
    all.put(name, value);
    return new Reply(status, Collections.unmodifiableMap(all), writer);
  }

  public int status() {
    return status;
  }

  public Map<String, String> headers() {
    return headers;
  }

  public Writer writer() {
    return writer;
  }
}
