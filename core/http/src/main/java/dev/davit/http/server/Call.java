package dev.davit.http.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.data.Data;
import dev.davit.api.data.Durations;
import dev.davit.api.http.ApiException;
import dev.davit.api.http.Request;
import dev.davit.api.http.Watch;
import dev.davit.hcl.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** One request, as its route sees it. */
public final class Call implements Request {
  private static final Pattern NAMESPACE = Pattern.compile("[a-zA-Z0-9-]{1,128}");
  private static final Pattern UNFIT = Pattern.compile("[^\\w%/?&=+.~!$'()*,;:@-]");
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);

  /** How soon a waiting call notices that its client has gone. */
  private static final Duration LIVENESS = Duration.ofSeconds(2);

  /** Parsed, a large body takes many times its size, so only a few are worked on at once. */
  private static final Semaphore LARGE_BODIES = new Semaphore(2, true);

  private static final int LARGE_BYTES = 256 << 10;

  private final org.eclipse.jetty.server.Request request;
  private final Response response;
  private final Map<String, String> variables;
  private final Identity caller;
  private final Query query;
  private final Callback done;
  private final Runnable readmit;
  private boolean upgraded;
  private boolean holdsLargeBody;
  private byte @Nullable [] body;

  Call(
      org.eclipse.jetty.server.Request request,
      Response response,
      Router.Match match,
      Identity caller,
      Runnable readmit,
      Callback done) {
    this.readmit = readmit;
    this.done = done;
    this.request = request;
    this.response = response;
    this.variables = match.variables();
    this.caller = caller;
    this.query = new Query(request.getHttpURI().getQuery(), match.route().parameters());
  }

  @Override
  public String path(String name) {
    return variables.getOrDefault(name, "");
  }

  @Override
  public String text(String name, String fallback) {
    return query.text(name, fallback);
  }

  @Override
  public List<String> texts(String name) {
    return query.texts(name);
  }

  @Override
  public boolean flag(String name, boolean fallback) {
    return query.flag(name, fallback);
  }

  @Override
  public long count(String name) {
    return query.count(name);
  }

  @Override
  public ApiException invalid(String name, String expected) {
    return query.invalid(name, expected);
  }

  boolean wantsIndenting() {
    return query.wantsIndenting();
  }

  @Override
  public Optional<String> header(String name) {
    return Optional.ofNullable(request.getHeaders().get(name));
  }

  public HttpFields headers() {
    return request.getHeaders();
  }

  public String method() {
    return request.getMethod();
  }

  /** The path and query, with what a lax client left unescaped made fit for a URI. */
  public String target() {
    return UNFIT
        .matcher(request.getHttpURI().getPathQuery())
        .replaceAll(found -> URLEncoder.encode(found.group(), UTF_8));
  }

  @Override
  public Identity caller() {
    return caller;
  }

  @Override
  public String namespace() {
    return permit(text("namespace", "default"));
  }

  @Override
  public Predicate<String> namespaces() {
    return text("namespace", "").equals("*") ? caller::mayUse : namespace()::equals;
  }

  @Override
  public String permit(String namespace) {
    if (!NAMESPACE.matcher(namespace).matches()) {
      throw ApiException.badRequest(
          "namespace \"" + namespace + "\" must be 1 to 128 letters, digits and dashes");
    }
    if (!caller.mayUse(namespace)) {
      throw ApiException.denied("the token may not use the namespace \"" + namespace + "\"");
    }
    return namespace;
  }

  @Override
  public Data body() {
    return Bodies.parse(bytes());
  }

  @Override
  public Data bodyWith(String... fields) {
    return Bodies.select(body(), fields);
  }

  @Override
  public byte[] bytes() {
    if (body == null) {
      try {
        body = stream(Limits.FILE_BYTES).readAllBytes();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      if (body.length > LARGE_BYTES) {
        LARGE_BODIES.acquireUninterruptibly();
        holdsLargeBody = true;
      }
    }
    return body;
  }

  void releaseBody() {
    if (holdsLargeBody) {
      holdsLargeBody = false;
      LARGE_BODIES.release();
    }
  }

  @Override
  public InputStream stream(long limit) {
    return new BoundedBody(request, limit);
  }

  @Override
  public void await(Watch watch) throws InterruptedException {
    long seen = count("index");
    long deadline = System.nanoTime() + patience().toNanos();
    long index = watch.awaitBeyond(-1, Duration.ZERO);
    while (seen > 0 && index <= seen && deadline - System.nanoTime() > 0 && !isAbandoned()) {
      long left = deadline - System.nanoTime();
      index = watch.awaitBeyond(seen, Duration.ofNanos(Math.clamp(left, 0, LIVENESS.toNanos())));
    }
    // Never zero, which a client would send back as "do not wait".
    response.getHeaders().put("X-Nomad-Index", Math.max(index, 1)).put("X-Nomad-LastContact", "0");
  }

  private Duration patience() {
    Duration asked =
        Durations.parse(text("wait", "0s"))
            .orElseThrow(() -> invalid("wait", "a duration such as 30s"));
    if (!asked.isPositive()) {
      return LONGEST_WAIT.dividedBy(2);
    }
    return asked.compareTo(LONGEST_WAIT) < 0 ? asked : LONGEST_WAIT;
  }

  @Override
  public <T> List<T> filter(List<T> items, Function<T, Data> json) {
    return Filter.apply(this, items, item -> json.apply(item).toMap());
  }

  @Override
  public <T> List<T> page(List<T> items, Function<T, String> key) {
    String from = pageStart();
    long size = count("per_page");
    boolean reverse = flag("reverse", false);
    Comparator<String> order = reverse ? Comparator.reverseOrder() : Comparator.naturalOrder();
    List<T> rest =
        (reverse ? items.reversed() : items)
            .stream()
                .dropWhile(item -> !from.isEmpty() && order.compare(key.apply(item), from) < 0)
                .toList();
    if (size == 0 || rest.size() <= size) {
      return rest;
    }
    byte[] next = key.apply(rest.get((int) size)).getBytes(UTF_8); // A key may hold any text.
    response.getHeaders().put("X-Nomad-NextToken", HexFormat.of().formatHex(next));
    return rest.subList(0, (int) size);
  }

  private String pageStart() {
    try {
      return new String(HexFormat.of().parseHex(text("next_token", "")), UTF_8);
    } catch (IllegalArgumentException _) {
      throw invalid("next_token", "the X-Nomad-NextToken of an earlier reply");
    }
  }

  /** Ends a long call whose token has since been revoked or has expired. */
  public void checkWelcome() {
    readmit.run();
  }

  /** Makes the connection a WebSocket. The route's reply is then not sent. */
  public WebSocket upgrade() throws IOException, InterruptedException {
    WebSocket socket = WebSocket.accept(request, response, done);
    upgraded = true;
    socket.awaitOpen();
    return socket;
  }

  boolean isUpgraded() {
    return upgraded;
  }

  @Override
  public boolean isAbandoned() {
    checkWelcome();
    var socket = request.getConnectionMetaData().getConnection().getEndPoint();
    try {
      if (socket.fill(BufferUtil.allocate(1)) == 0) {
        return false;
      }
    } catch (IOException _) {
      return true;
    }
    // Either the end, or a byte of a pipelined request, which the client now has to send again.
    if (!response.isCommitted()) {
      response.getHeaders().put(HttpHeader.CONNECTION, "close");
    }
    return true;
  }
}
