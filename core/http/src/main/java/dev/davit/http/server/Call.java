package dev.davit.http.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.hcl.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Fields;
import org.eclipse.jetty.util.UrlEncoded;

/** One request. Each getter refuses a value that it cannot read, naming it. */
public final class Call {
  /** Clients send these for options that they leave off. */
  private static final Set<String> UNSET = Set.of("", "false", "0");

  /** Most clients read no refusal until they have sent everything, so this much is let through. */
  private static final long DRAINED_BYTES = 16L * Limits.FILE_BYTES;

  private final Request request;
  private final Response response;
  private final String id;
  private final Fields query = new Fields(true);

  Call(Request request, Response response, Router.Match match) {
    this.request = request;
    this.response = response;
    this.id = match.id();
    String encoded = request.getHttpURI().getQuery();
    try {
      UrlEncoded.decodeTo(encoded == null ? "" : encoded, query::add, UTF_8);
    } catch (IllegalArgumentException _) {
      throw ApiException.badRequest("the query is not validly encoded");
    }
    for (Fields.Field parameter : query) {
      check(parameter.getName(), parameter.getValues(), match.route());
    }
  }

  private static void check(String name, List<String> values, Route route) {
    if (values.stream().distinct().count() > 1) {
      throw ApiException.badRequest("query parameter \"" + name + "\" has several values");
    }
    if (!name.equals("pretty")
        && !route.parameters().contains(name)
        && !UNSET.containsAll(values)) {
      throw ApiException.badRequest("query parameter \"" + name + "\" is not supported here");
    }
  }

  /** What stood for the variable in the route's path. */
  public String id() {
    return id;
  }

  public String text(String name, String fallback) {
    String value = query.getValue(name);
    return value == null || value.isEmpty() ? fallback : value;
  }

  public boolean flag(String name, boolean fallback) {
    return switch (text(name, "")) {
      case "" -> fallback;
      case "true", "True", "TRUE", "t", "T", "1" -> true;
      case "false", "False", "FALSE", "f", "F", "0" -> false;
      default -> throw invalid(name, "true or false");
    };
  }

  /** Zero if it is absent; never negative. */
  public long count(String name) {
    String value = text(name, "0");
    if (value.length() > 18 || !value.chars().allMatch(c -> c >= '0' && c <= '9')) {
      throw invalid(name, "a whole number, 0 or more");
    }
    return Long.parseLong(value);
  }

  public ApiException invalid(String name, String expected) {
    return ApiException.badRequest(
        "query parameter \""
            + name
            + "\" must be "
            + expected
            + ", not \""
            + text(name, "")
            + "\"");
  }

  boolean wantsIndenting() {
    return query.get("pretty") != null && flag("pretty", true);
  }

  /** Reads the body, refusing any field that is set but is not among {@code fields}. */
  public Body body(String... fields) {
    if (request.getLength() <= DRAINED_BYTES) {
      byte[] bytes = readBody();
      if (bytes.length <= Limits.FILE_BYTES) {
        return new Body(bytes, List.of(fields));
      }
    }
    throw new ApiException(
        HttpStatus.PAYLOAD_TOO_LARGE_413,
        "the body is larger than the limit of " + (Limits.FILE_BYTES >> 20) + " MiB");
  }

  private byte[] readBody() {
    try {
      InputStream body = Content.Source.asInputStream(request);
      byte[] bytes = body.readNBytes(Limits.FILE_BYTES + 1);
      if (bytes.length > Limits.FILE_BYTES) {
        var _ = body.skip(DRAINED_BYTES);
      }
      return bytes;
    } catch (IOException _) {
      throw ApiException.badRequest("the body did not arrive in full");
    }
  }

  /** Sets a header of the reply, even if that turns out to be an error. */
  public void header(String name, Object value) {
    response.getHeaders().put(name, value.toString());
  }

  /** Whether the client has hung up on a request with no body, so that waiting is pointless. */
  public boolean isAbandoned() throws IOException {
    var socket = request.getConnectionMetaData().getConnection().getEndPoint();
    if (socket.fill(BufferUtil.allocate(1)) == 0) {
      return false;
    }
    // Either the end, or a byte of a pipelined request, which the client now has to send again.
    header(HttpHeader.CONNECTION.asString(), "close");
    return true;
  }
}
