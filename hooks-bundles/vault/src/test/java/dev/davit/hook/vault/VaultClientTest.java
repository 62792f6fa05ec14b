package dev.davit.hook.vault;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.davit.api.data.Data;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a real Vault cannot show: namespaces are not in its free edition, and it answers well. */
class VaultClientTest {
  private static final Access ACCESS = Access.of("hush-token", "team/a");

  private final List<String> requests = new CopyOnWriteArrayList<>();
  private volatile int status = 200;
  private volatile String body = "{}";
  private HttpServer server;
  private VaultClient client;

  @BeforeEach
  void start() throws Exception {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          requests.add(
              exchange.getRequestURI()
                  + " in "
                  + exchange.getRequestHeaders().getFirst("X-Vault-Namespace"));
          exchange.getResponseHeaders().add("Location", "/elsewhere");
          exchange.sendResponseHeaders(status, 0);
          exchange.getResponseBody().write(body.getBytes(UTF_8));
          exchange.close();
        });
    server.start();
    client =
        new VaultClient(
            Configured.with("http://127.0.0.1:" + server.getAddress().getPort() + "/", Map.of()));
  }

  @AfterEach
  void stop() throws InterruptedException {
    client.close();
    server.stop(0);
  }

  private Data read(String path) throws Exception {
    return client.read(ACCESS, path, Map.of());
  }

  @Test
  void pathsStayTextAndCarryTheNamespace() throws Exception {
    client.read(ACCESS, "kv/a b#c%2F", Map.of("version", "1&x"));

    assertThatThrownBy(() -> read("kv/../sys/seal")).hasMessageContaining("cannot hold");
    assertThatThrownBy(() -> client.read(Access.of("hush\r\nX: y", ""), "kv", Map.of()))
        .isInstanceOf(VaultException.class)
        .hasMessageNotContaining("hush");
    assertThat(requests).containsExactly("/v1/kv/a%20b%23c%252F?version=1%26x in team/a");
  }

  @Test
  void aRedirectIsNotFollowed() {
    status = 307;

    assertThatThrownBy(() -> read("kv")).hasMessageContaining("not followed");
    assertThat(requests).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"hush", "{\"a\": hush}", "{\"a\": [\"hush\"", "[]"})
  void anAnswerThatIsNoObjectIsNotQuoted(String text) {
    body = text;

    assertThatThrownBy(() -> read("kv")).hasMessageEndingWith("is not JSON").hasNoCause();
  }

  @Test
  void aRefusalIsOneLineWithNoSecret() {
    status = 400;
    body =
        "{\"errors\": [\"2 errors occurred:\\n\\t* bad hush-token\\n\\t* bad pass word\\n\\n\"]}";

    assertThatThrownBy(() -> client.write(ACCESS, "kv", Data.EMPTY, List.of("pass", "pass word")))
        .hasMessage("Vault answered 400: bad [hidden]; bad [hidden]");
  }

  @Test
  void anAnswerHasALimit() throws Exception {
    body = "{\"a\": 1}" + " ".repeat((8 << 20) - 8);
    assertThat(read("kv").number("a")).isEqualTo(1);

    body += " ";
    assertThatThrownBy(() -> read("kv")).hasMessageContaining("cannot be used");
  }

  @Test
  void anAbsentVaultIsNoRefusal() {
    server.stop(0);

    assertThatThrownBy(() -> read("kv"))
        .hasMessageEndingWith("cannot be reached")
        .matches(failure -> !((VaultException) failure).isRefusal());
  }

  @Test
  void threadsBeginWithTheFirstCallAndEndWithTheClient() throws Exception {
    Set<Thread> others = httpThreads();
    read("kv");
    Set<Thread> own = httpThreads();
    own.removeAll(others);
    assertThat(own).hasSize(1);

    client.close();

    assertThat(own.iterator().next().join(Duration.ofSeconds(30))).isTrue();
    assertThatThrownBy(() -> read("kv")).isInstanceOf(InterruptedException.class);
  }

  private static Set<Thread> httpThreads() {
    Set<Thread> threads = new HashSet<>(Thread.getAllStackTraces().keySet());
    threads.removeIf(thread -> !thread.getName().startsWith("HttpClient-"));
    return threads;
  }
}
