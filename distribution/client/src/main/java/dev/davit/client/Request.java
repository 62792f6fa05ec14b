package dev.davit.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * A call to any route, such as one that a plugin adds. It is for one thread, and throws {@link
 * DavitException} unless the agent answers with success.
 */
public final class Request {
  private final Transport transport;
  private final String method;
  private final String path;
  private final Map<String, List<String>> query = new LinkedHashMap<>();
  private final Map<String, String> headers = new LinkedHashMap<>(Map.of("Accept", "*/*"));
  private byte[] body = new byte[0];
  private Duration timeout;

  Request(Transport transport, Duration timeout, String method, String... segments) {
    this.transport = transport;
    this.timeout = timeout;
    this.method = method;
    StringJoiner path = new StringJoiner("/", "/v1/", "");
    for (String segment : segments) {
      if (segment.isEmpty()) {
        throw new DavitException("an id or name is empty", null);
      }
      boolean climbs = segment.equals(".") || segment.equals("..");
      path.add(climbs ? segment.replace(".", "%2E") : encode(segment));
    }
    this.path = path.toString();
    if (!method.equals("GET")) {
      headers.put("Content-Type", "application/json");
    }
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /** Sets a query parameter, once for each item of a collection. An empty value removes it. */
  public Request query(String name, Object value) {
    Collection<?> values = value instanceof Collection<?> several ? several : List.of(value);
    List<String> texts = new ArrayList<>();
    for (Object item : values) {
      texts.add(item.toString());
    }
    texts.remove("");
    query.put(name, texts);
    return this;
  }

  /** Sets a header. */
  public Request header(String name, String value) {
    headers.put(name, value);
    return this;
  }

  /** Sends {@link Json#of} the value as the body. */
  public Request body(Object value) {
    return body(Json.of(value).toString().getBytes(UTF_8), "application/json");
  }

  /** Sends these bytes as the body. */
  public Request body(byte[] bytes, String contentType) {
    if (method.equals("GET")) {
      throw new IllegalStateException("a GET has no body");
    }
    body = bytes.clone();
    return header("Content-Type", contentType);
  }

  /** How long the agent may be silent; zero for no limit. */
  public Request timeout(Duration timeout) {
    this.timeout = timeout;
    return this;
  }

  /** Has a read wait until the state is newer than the index, but no longer than {@code wait}. */
  public Request after(long index, Duration wait) {
    if (!timeout.isZero()) {
      timeout = timeout.plus(wait);
    }
    return query("index", index).query("wait", Math.max(1, wait.toMillis()) + "ms");
  }

  /** Makes the call and reads the whole answer. */
  public Response send() {
    HttpURLConnection connection = transport.call(method, target(), headers, body, timeout);
    try (InputStream answer = connection.getInputStream()) {
      byte[] bytes = answer.readAllBytes();
      if (bytes.length < connection.getContentLengthLong()) {
        throw new IOException("the answer was cut short");
      }
      return new Response(connection.getResponseCode(), connection.getHeaderFields(), bytes);
    } catch (IOException e) {
      throw transport.failure(e);
    }
  }

  /** Short for {@code send().json()}. */
  public Json json() {
    return send().json();
  }

  /** Makes the call and gives the answer as it arrives. The caller closes it. */
  public InputStream stream() {
    try {
      return transport.call(method, target(), headers, body, timeout).getInputStream();
    } catch (IOException e) {
      throw transport.failure(e);
    }
  }

  Execution upgrade() {
    return new Execution(transport, transport.upgrade(target(), timeout));
  }

  private String target() {
    StringJoiner parameters = new StringJoiner("&", "?", "").setEmptyValue("");
    for (Map.Entry<String, List<String>> parameter : query.entrySet()) {
      for (String value : parameter.getValue()) {
        parameters.add(encode(parameter.getKey()) + "=" + encode(value));
      }
    }
    return path + parameters;
  }
}
