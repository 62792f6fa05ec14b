package dev.davit.hook.services.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.PluginContext;
import dev.davit.api.data.Data;
import dev.davit.api.services.Check;
import dev.davit.api.services.CheckResult;
import dev.davit.tls.ClientTls;
import dev.davit.wire.Endpoint;
import dev.davit.wire.Http;
import java.io.IOException;
import java.net.ProtocolException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;

/** Runs an HTTP or a TCP check. */
final class Probe {
  private static final int FIRST_ERROR = 400;
  private static final int TOO_MANY_REQUESTS = 429;
  private static final Pattern TOKEN = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");

  private final PluginContext context;
  private final Check check;
  private final boolean secure;
  private final Endpoint server;

  Probe(PluginContext context, Check check) {
    Data block = check.block();
    this.context = context;
    this.check = check;
    this.secure = block.text("protocol").equalsIgnoreCase("https");
    Endpoint.Tls tls =
        () ->
            new ClientTls(
                List.of(),
                null,
                null,
                block.text("tls_server_name"),
                block.flag("tls_skip_verify"));
    this.server =
        secure
            ? Endpoint.tls(check.address(), check.port(), tls)
            : Endpoint.tcp(check.address(), check.port());
  }

  /** On a thread of its own, since not even an interrupt ends the look-up of a name. */
  Outcome run() throws InterruptedException {
    FutureTask<Outcome> attempt =
        new FutureTask<>(check.type().equals(Check.HTTP) ? this::request : this::connect);
    context.spawn("probe " + check.id(), attempt::run);
    try {
      return attempt.get(check.timeout().toNanos(), TimeUnit.NANOSECONDS);
    } catch (TimeoutException _) {
      return failed("no answer within its timeout");
    } catch (ExecutionException failure) {
      Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
      return failed(Objects.requireNonNullElse(cause.getMessage(), cause.toString()));
    } finally {
      attempt.cancel(true);
    }
  }

  private Outcome failed(String why) {
    return Outcome.of(check, CheckResult.CRITICAL, subject() + ": " + why);
  }

  /** Without the query, which may hold a secret. */
  private String subject() {
    return check.type().equals(Check.HTTP)
        ? "%s %s://%s%s"
            .formatted(
                method(),
                secure ? "https" : "http",
                check.authority(),
                check.path().split("\\?", 2)[0])
        : "TCP " + check.authority();
  }

  private Outcome connect() throws IOException {
    server.connect().close();
    return Outcome.of(check, CheckResult.PASSING, subject() + ": connected");
  }

  private Outcome request() throws IOException {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.put("User-Agent", "Davit health check");
    headers.put("Accept", "text/plain, text/*, */*");
    Data written = check.block().block("header");
    for (String name : written.keys()) {
      headers.put(token(name, "a header's name"), String.join(", ", written.texts(name)));
    }
    byte[] body = check.block().text("body").getBytes(UTF_8);
    Http.Request request =
        new Http.Request(token(method(), "a method"), check.path(), headers, body);
    try (Http.Stream answer = Http.open(server, request)) {
      int code = answer.status();
      String output = subject() + ": status " + code;
      String status = CheckResult.PASSING;
      if (code >= FIRST_ERROR) {
        status = code == TOO_MANY_REQUESTS ? CheckResult.WARNING : CheckResult.CRITICAL;
        output += "\n" + new String(answer.body().readNBytes(CheckResult.MAX_OUTPUT_BYTES), UTF_8);
      }
      return new Outcome(CheckResult.of(check.id(), status, output), code);
    }
  }

  private String method() {
    String method = check.block().text("method");
    return method.isEmpty() ? "GET" : method.toUpperCase(Locale.ROOT);
  }

  private static String token(String text, String what) throws ProtocolException {
    if (!TOKEN.matcher(text).matches()) {
      throw new ProtocolException("\"" + text + "\" cannot be " + what);
    }
    return text;
  }
}
