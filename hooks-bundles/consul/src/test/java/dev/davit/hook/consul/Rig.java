package dev.davit.hook.consul;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.davit.api.data.Data;
import dev.davit.api.files.Directory;
import dev.davit.testing.ConsulServer;
import dev.davit.testing.Programs;
import dev.davit.wire.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A real Consul behind a front that records each call, and that can be told to fail some. */
final class Rig implements BeforeAllCallback, AfterAllCallback {
  final List<String> calls = new CopyOnWriteArrayList<>();
  volatile Predicate<String> failing = _ -> false;
  ConsulServer consul;
  Path folder;
  int httpsPort;

  private final boolean withTls;
  private HttpServer front;

  /** JUnit calls the rig again for each nested class, which shares the outer one's Consul. */
  private int depth;

  Rig(boolean withTls) {
    this.withTls = withTls;
  }

  @Override
  public void beforeAll(ExtensionContext context) throws Exception {
    if (depth++ > 0) {
      return;
    }
    folder = Files.createTempDirectory("consul-");
    consul = ConsulServer.start(folder, withTls ? tls() : "");
    front = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    front.setExecutor(Thread::startVirtualThread);
    front.createContext("/", this::forward);
    front.start();
  }

  private String tls() throws Exception {
    httpsPort = ConsulServer.freePort();
    run("tls", "ca", "create");
    run("tls", "cert", "create", "-server");
    run("tls", "cert", "create", "-cli");
    return """
        ports { https = %d }
        verify_incoming_https = true
        ca_file   = "consul-agent-ca.pem"
        cert_file = "dc1-server-consul-0.pem"
        key_file  = "dc1-server-consul-0-key.pem"
        """
        .formatted(httpsPort);
  }

  /** Runs Consul's own command, which must succeed. */
  String run(String... arguments) throws Exception {
    ProcessBuilder builder = new ProcessBuilder(Programs.CONSUL.path().toString());
    builder.command().addAll(List.of(arguments));
    builder.environment().clear();
    Process process = builder.directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  /** It takes namespaces off, since only Consul Enterprise has them. */
  private void forward(HttpExchange exchange) throws IOException {
    try (exchange) {
      String path = exchange.getRequestURI().toString().substring("/v1/".length());
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      String call = exchange.getRequestMethod() + " " + path + " " + body;
      calls.add(call);
      if (failing.test(call)) {
        exchange.sendResponseHeaders(500, -1);
        return;
      }
      String token = exchange.getRequestHeaders().getFirst("X-Consul-Token");
      HttpResponse<String> answer =
          consul.call(
              exchange.getRequestMethod(),
              path.replaceAll("(?<=[?&])ns=[^&]*", ""),
              body,
              Objects.requireNonNullElse(token, "anonymous"));
      answer
          .headers()
          .firstValue("X-Consul-Index")
          .ifPresent(index -> exchange.getResponseHeaders().add("X-Consul-Index", index));
      exchange.sendResponseHeaders(answer.statusCode(), 0);
      exchange.getResponseBody().write(answer.body().getBytes(UTF_8));
    } catch (InterruptedException e) {
      throw new IOException(e);
    }
  }

  Data settings() {
    return Data.builder()
        .put("address", "127.0.0.1:" + front.getAddress().getPort())
        .put("token", ConsulServer.ROOT)
        .put("timeout", "60s")
        .put("sync_interval", "100ms")
        .build();
  }

  Data read(String path) throws Exception {
    return json(consul.must("GET", path, ""));
  }

  /** Apostrophes stand for double quotes, if it has none of those. */
  static Data json(String text) {
    String proper = text.contains("\"") ? text : text.replace('\'', '"');
    return Json.readObject(proper.getBytes(UTF_8)).orElseThrow();
  }

  static ConditionFactory patiently() {
    return Awaitility.await().atMost(Duration.ofSeconds(60)).pollInterval(Duration.ofMillis(25));
  }

  @Override
  public void afterAll(ExtensionContext context) throws IOException {
    if (--depth > 0) {
      return;
    }
    if (consul != null) {
      consul.close();
      front.stop(0);
    }
    Directory.of(folder.getParent()).delete(folder.getFileName().toString());
  }
}
