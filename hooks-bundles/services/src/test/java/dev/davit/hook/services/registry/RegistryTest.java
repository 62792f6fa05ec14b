package dev.davit.hook.services.registry;

import static dev.davit.hook.services.Samples.check;
import static dev.davit.hook.services.Samples.soon;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.extension.TemplateAnswer;
import dev.davit.api.extension.TemplateQuery;
import dev.davit.api.records.Records;
import dev.davit.api.services.Check;
import dev.davit.api.services.CheckResult;
import dev.davit.api.services.Registration;
import dev.davit.api.services.Service;
import dev.davit.hook.services.Samples;
import dev.davit.testkit.FakeCluster;
import dev.davit.testkit.FakeHookContext;
import dev.davit.testkit.FakePluginContext;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RegistryTest {
  private final FakeCluster cluster = new FakeCluster();
  private final Records records = new FakePluginContext(Path.of("unused")).records();
  private final FakePluginContext node =
      new FakePluginContext(Path.of("a"), "a", unlessAway(), cluster);
  private final FakePluginContext far = new FakePluginContext(Path.of("b"), "b", records, cluster);
  private final Catalog seenFromAfar = new Catalog(far);
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private Owners owners = new Owners(node);
  private HttpServer server;
  private volatile int status = 200;
  private volatile boolean storeIsAway;

  @BeforeEach
  void serve() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      requests.add(
          String.join(
              " ",
              exchange.getRequestMethod(),
              exchange.getRequestURI().toString(),
              exchange.getRequestHeaders().getFirst("X-Probe"),
              new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write("x".repeat(10_000).getBytes(UTF_8));
    }
  }

  @AfterEach
  void stop() throws InterruptedException {
    node.endThreads();
    far.endThreads();
    server.stop(0);
  }

  private Check http(Data block) {
    return Check.of("http", block, "127.0.0.1", server.getAddress().getPort());
  }

  private Registration register(String allocation, List<String> tags, Check... checks)
      throws PluginException {
    node.allocations().add(allocation);
    cluster.putAllocation(allocation, "a", "running");
    Data block = Samples.service("web").with("tags", tags);
    Registration registration =
        Registration.ofGroup(new FakeHookContext(Path.of(allocation)).allocation())
            .withServices(List.of(Service.of(allocation, block, "10.0.0.1", 80, List.of(checks))));
    owners.register(registration);
    return registration;
  }

  private List<String> usable() throws PluginException {
    return seenFromAfar.usable("default", "web").stream().map(Instance::allocationId).toList();
  }

  private Data awaitCheck(String id, String expected) {
    return soon()
        .until(() -> owners.checksOf("one").get(id), it -> it.text("Status").equals(expected));
  }

  @Test
  void clientsAreGivenAnInstanceOnlyWhileNoCheckIsPendingOrCritical() throws Exception {
    Check script = Check.of("script", Samples.script("x"), "", 0);
    Registration registration = register("one", List.of(), http(check("http")), script);
    awaitCheck("http", "success");
    assertThat(usable()).isEmpty();

    owners.report(CheckResult.of("script", CheckResult.WARNING, ""));
    assertThat(usable()).containsExactly("one");

    status = 500;
    Data failed = awaitCheck("http", "failure");
    soon().until(() -> usable().isEmpty());
    assertThat(failed.number("StatusCode")).isEqualTo(500);
    assertThat(failed.text("Output")).contains("status 500").hasSize(CheckResult.MAX_OUTPUT_BYTES);
    far.settings(Data.EMPTY.with("list_unhealthy", true));
    assertThat(usable()).containsExactly("one");

    owners.register(registration.withServices(List.of()));
    assertThat(records.withPrefix("")).isEmpty();
    assertThat(owners.checksOf("one")).isEmpty();
  }

  @Test
  void aRequestIsAsTheCheckSaysAndItsTextStaysText() throws Exception {
    Data block =
        check("http")
            .with("method", "post")
            .with("path", "a b\r\n?key=hush")
            .with("body", "ping")
            .with("header", Map.of("X-Probe", List.of("1", "2")));

    Outcome sent = new Probe(node, http(block)).run();
    Outcome refused = new Probe(node, http(block.with("method", "GET / HTTP/1.1\r\n"))).run();

    assertThat(requests).containsExactly("POST /a%20b%0D%0A?key=hush 1, 2 ping");
    assertThat(sent.result().status()).isEqualTo("passing");
    assertThat(sent.result().output()).doesNotContain("hush");
    assertThat(refused.result().output()).contains("cannot be a method");
    assertThat(
            new Probe(
                    node,
                    http(block.with("protocol", "https").with("timeout", Duration.ofMillis(200))))
                .run()
                .result()
                .status())
        .isEqualTo("critical");
  }

  @Test
  void aHungCheckEndsAtItsTimeoutAndDelaysNoOther() throws Exception {
    try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      int port = silent.getLocalPort();
      Data brief = check("http").with("timeout", Duration.ofMillis(50));
      register(
          "one",
          List.of(),
          Check.of("hung", check("http").with("timeout", Duration.ofHours(1)), "127.0.0.1", port),
          Check.of("brief", brief, "127.0.0.1", port),
          Check.of("tcp", check("tcp"), "127.0.0.1", server.getAddress().getPort()),
          http(check("http")));

      soon().until(() -> requests.size() >= 3);
      awaitCheck("tcp", "success");
      assertThat(awaitCheck("brief", "failure").text("Output")).contains("timeout");
      awaitCheck("hung", "pending");
    }
    server.stop(0);
    awaitCheck("tcp", "failure");
  }

  @Test
  void aGoodInitialStatusLastsForAnInterval() throws Exception {
    status = 500;
    Data block =
        check("http").with("initial_status", "passing").with("interval", Duration.ofHours(1));

    register("one", List.of(), http(block));

    soon().during(Duration.ofMillis(100)).until(() -> usable().contains("one"));
  }

  @Test
  void aSuccessorGoesOnCheckingUnaskedAndWritesOnlyWhatChanges() throws Exception {
    Registration registration = register("one", List.of(), http(check("http")));
    register("forgotten", List.of());
    soon().until(() -> usable().size() == 2);
    List<Instance> before = seenFromAfar.named("default", "web");
    node.endThreads();
    node.allocations().remove("forgotten");

    owners = new Owners(node);
    owners.recover();
    requests.clear();
    soon().until(() -> requests.size() >= 2);
    long revision = records.revision();
    owners.register(registration);

    assertThat(records.revision()).isEqualTo(revision);
    assertThat(seenFromAfar.named("default", "web")).containsExactly(before.getLast());
    status = 503;
    soon().until(() -> usable().isEmpty());
  }

  @Test
  void theInstancesOfASilentNodeAreHiddenAndThoseOfALostOneRemoved() throws Exception {
    register("one", List.of());

    cluster.putAllocation("one", "a", "unknown");
    assertThat(usable()).isEmpty();
    cluster.putAllocation("one", "a", "running");
    assertThat(usable()).containsExactly("one");
    cluster.putAllocation("one", "a", "lost");
    assertThat(usable()).isEmpty();

    soon().until(() -> records.withPrefix("").isEmpty());
  }

  @Test
  void checksGoOnWhileTheStoreIsAwayAndItCatchesUp() throws Exception {
    Registration registration = register("one", List.of(), http(check("http")));
    soon().until(() -> usable().contains("one"));

    storeIsAway = true;
    status = 500;
    awaitCheck("http", "failure");
    assertThatThrownBy(() -> owners.register(registration)).hasMessageContaining("away");
    assertThat(usable()).containsExactly("one");
    node.endThreads();
    owners = new Owners(node);
    owners.recover();

    storeIsAway = false;
    soon().until(() -> usable().isEmpty());
  }

  private Records unlessAway() {
    InvocationHandler handler =
        (_, method, arguments) -> {
          if (storeIsAway) {
            throw PluginException.recoverable("the store is away");
          }
          return method.invoke(records, arguments);
        };
    return (Records)
        Proxy.newProxyInstance(
            Records.class.getClassLoader(), new Class<?>[] {Records.class}, handler);
  }

  private TemplateAnswer fetch(TemplateQuery query) throws Exception {
    return new TemplateFunctions(seenFromAfar).fetch(query);
  }

  private static TemplateQuery query(String namespace, String... arguments) {
    return TemplateQuery.of(
        "nomadService", List.of(arguments), Data.EMPTY.with("namespace", namespace));
  }

  private static List<String> allocationsIn(TemplateAnswer answer) {
    return answer.data().blocks("value").stream()
        .map(item -> item.block("value").text("AllocID"))
        .toList();
  }

  @Test
  void templatesSelectByTagAndKeyAndHearOfALostAllocation() throws Exception {
    register("a", List.of("v1.0"));
    register("b", List.of());
    register("c", List.of());
    TemplateQuery chosen = query("default", "1", "key", "web");
    TemplateAnswer first = fetch(chosen);
    FutureTask<TemplateAnswer> next = new FutureTask<>(() -> fetch(chosen.after(first)));
    far.spawn("watch", next::run);

    assertThat(allocationsIn(fetch(query("default", "v1.0.web")))).containsExactly("a");
    assertThat(allocationsIn(fetch(query("other", "web")))).isEmpty();
    assertThatThrownBy(() -> fetch(query("default", "web/"))).hasMessageContaining("TAG.NAME");
    cluster.putAllocation(allocationsIn(first).getFirst(), "a", "lost");
    assertThat(allocationsIn(next.get(30, TimeUnit.SECONDS)))
        .hasSize(1)
        .isNotEqualTo(allocationsIn(first));
  }
}
