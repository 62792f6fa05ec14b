package dev.davit.hook.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.extension.ArtifactRequest;
import dev.davit.api.extension.ArtifactSource;
import dev.davit.api.hook.TaskHook;
import dev.davit.archive.Modes;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.FutureTask;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;

class DownloadTest extends OnANode {
  @Test
  void sendsHeadersAndOptionsWithTheirVariablesFilledIn() throws Exception {
    web.serve("/a b", "hello");
    task.variables().putAll(Map.of("NAME", "a b", "TOKEN", "s&1"));
    String source = web.url("/${NAME}?z=%2f&archive=false").replace("//", "//me:p%40ss@");
    Data block = artifact(source, "key", "${TOKEN}", "headers", Map.of("X-Key", "${TOKEN}"));

    assertThat(hook(task, block).prestart().isDoneForGood()).isTrue();

    assertThat(local("a b")).hasContent("hello");
    assertThat(Modes.of(local("a b"))).isEqualTo(0644);
    var request = web.requests.getFirst();
    assertThat(request.getRequestURI()).hasToString("/a%20b?z=%2f&key=s%261");
    assertThat(request.getRequestHeaders().get("X-Key")).containsExactly("s&1");
    assertThat(request.getRequestHeaders().get("Authorization"))
        .containsExactly("Basic bWU6cEBzcw==");
    assertThat(task.events()).contains("Downloading Artifacts: Client is downloading artifacts");
  }

  @Test
  void namesTheFileByModeAndFilename() throws Exception {
    String url = web.serve("/f", "hello");
    fetch(url, "mode", "file", "destination", "local/bin/tool");
    assertThat(local("bin/tool")).hasContent("hello");
    fetch(url, "filename", "other");
    assertThat(local("other")).hasContent("hello");
    refused("leads out", url, "filename", "../../../outside/marker");
    refused("is a folder", url, "mode", "file");
    refused("only as an archive", url, "mode", "dir");
    refused("single file", url + "//sub");
  }

  @Test
  void refusesByNameWhatItDoesNotSupport() throws Exception {
    String url = web.serve("/f", "hello");
    refused("\"hg\" is not supported", "hg::" + url);
    refused("\"file\" is not supported", "file://" + outside + "/marker");
    refused("\"rar\" is not supported", url, "archive", "rar");
    refused("\"crc32\" is not supported", url, "checksum", "crc32:00000000");
    refused("\"aws_profile\" is not supported", "s3::" + url, "aws_profile", "me");
    refused("header \"X\"", url, "headers", Map.of("X", "a\r\nY: b"));
    assertThat(web.requests).isEmpty();
  }

  @Test
  void keepsSecretsOutOfErrorsAndDoesNotRetryAMissingFile() throws Exception {
    String url = web.on("/f", exchange -> exchange.sendResponseHeaders(404, -1));
    PluginException failure =
        refused("bad response code: 404", url.replace("//", "//me:secret@") + "?t=secret");
    assertThat(failure).hasMessageContaining(url).hasMessageNotContaining("secret");
    assertThat(failure.isRecoverable()).isTrue();
    assertThat(web.requests).hasSize(1);
  }

  @Test
  void retriesAServerThatIsBusy() throws Exception {
    fetch(
        web.on(
            "/f", it -> Web.send(it, web.requests.size() < 3 ? 503 : 200, "ok".getBytes(UTF_8))));
    assertThat(local("f")).hasContent("ok");
    assertThat(task.events()).filteredOn(it -> it.matches(".*Retrying.*503")).hasSize(2);
  }

  @Test
  void aCutDownloadLeavesNothing() throws Exception {
    String url =
        web.on(
            "/f",
            exchange -> {
              exchange.sendResponseHeaders(200, 2000);
              exchange.getResponseBody().write(new byte[1000]);
              exchange.getResponseBody().flush();
            });
    refused("cut short after 1.0 kB", url, "checksum", Checksum.sha256("x"));
    assertThat(web.requests).hasSize(3);
    assertThat(cached()).isEmpty();
  }

  @Test
  void limitsTheSizeWhetherAnnouncedOrNot() throws Exception {
    settings.put("http_max_size", "1kB");
    refused("http_max_size", web.stall("/announced"));
    refused(
        "http_max_size",
        web.on(
            "/endless",
            exchange -> {
              exchange.sendResponseHeaders(200, 0);
              while (true) {
                exchange.getResponseBody().write(new byte[4096]);
              }
            }));
    fetch(web.serve("/fits", new byte[1000]));
  }

  @Test
  void limitsTheTime() throws Exception {
    String url = web.stall("/f");
    settings.put("http_read_timeout", "200ms");
    refused("http_read_timeout", url);
    settings.putAll(Map.of("http_read_timeout", "0", "idle_timeout", "100ms", "retries", 0));
    restartPlugin();
    refused("idle_timeout", url);
  }

  @Test
  void reportsProgressAndEndsWhenInterrupted() throws Exception {
    String first = web.serve("/first", "1");
    FutureTask<?> prestart =
        new FutureTask<>(hook(task, artifact(first), artifact(web.stall("/f")))::prestart);
    Thread thread = Thread.ofVirtual().start(prestart);
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> task.events().toString().contains("/f: 1.0 kB of 2.0 kB"));

    thread.interrupt();

    assertThatThrownBy(prestart::get).hasCauseInstanceOf(InterruptedException.class);
    assertThat(files(local(""))).containsExactly("first");
    restartPlugin();
    hook(task, artifact(first), artifact(web.serve("/second", "2"))).prestart();
    assertThat(web.requests)
        .extracting(it -> it.getRequestURI().getPath())
        .containsExactly("/first", "/f", "/second");
  }

  @Test
  void fetchesSecretsAgainAfterAReboot() throws Exception {
    TaskHook hook =
        hook(
            task,
            artifact(web.serve("/a", "a")),
            artifact(web.serve("/b", "b"), "destination", "${NOMAD_SECRETS_DIR}"));
    assertThat(hook.prestart().isDoneUntilReboot()).isTrue();
    Files.delete(local("../secrets/b"));
    hook.prestart();
    assertThat(local("../secrets/b")).hasContent("b");
    assertThat(web.requests).hasSize(3);
  }

  @Test
  void followsRedirectsButKeepsCredentialsForTheirHost() throws Exception {
    try (Web other = new Web()) {
      web.redirect("/next", other.serve("/blob", "hello"));
      fetch(web.redirect("/f", "next"), "headers", Map.of("authorization", "secret"));
      assertThat(local("f")).hasContent("hello");
      assertThat(web.requests).allMatch(it -> it.getRequestHeaders().containsKey("Authorization"));
      assertThat(other.requests)
          .noneMatch(it -> it.getRequestHeaders().containsKey("Authorization"));
    }
    refused("10 redirects", web.redirect("/loop", "/loop"));
    refused("not an http", web.redirect("/local", "file://" + outside + "/marker"));
  }

  /** A second loopback address stands in for a refused one. */
  @Test
  void checksTheAddressOfEveryRedirect() throws Exception {
    addresses = new Addresses(address -> address.getHostAddress().equals("127.0.0.2"));
    try (Web barred = new Web("127.0.0.2")) {
      String url = barred.serve("/f", "no");
      refused("allow_link_local", url);
      refused("allow_link_local", "s3::" + url);
      refused("allow_link_local", web.redirect("/f", url));
      refused("allow_link_local", web.serve("/g", "g"), "checksum", "file:" + url);
      assertThat(barred.requests).isEmpty();
    }
  }

  @Test
  void choosesTheProxyByTheAgentsVariables() throws Exception {
    agentVariables.putAll(
        Map.of("https_proxy", "proxy.test:3128", "NO_PROXY", ".home.test, 10.0.0.0/8"));
    Settings read = workshop().settings();
    assertThat(Proxies.of(Url.parse("https://a.test/"), read).orElseThrow())
        .hasToString("http://proxy.test:3128");
    for (String direct :
        List.of("http://a.test", "https://a.home.test", "https://10.1.2.3", "https://localhost")) {
      assertThat(Proxies.of(Url.parse(direct), read)).as(direct).isEmpty();
    }
  }

  @Test
  void checksCertificatesUnlessInsecure() throws Exception {
    needs("openssl");
    sh(
        """
        openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert \
          -subj /CN=test -addext subjectAltName=IP:127.0.0.1
        openssl pkcs12 -export -inkey key -in cert -out p12 -passout pass:test
        """);
    char[] password = "test".toCharArray();
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(KeyStore.getInstance(root.resolve("p12").toFile(), password), password);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), null, null);
    HttpsServer server =
        HttpsServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(context));
    try (Web secure = new Web(server, "https")) {
      String url = secure.serve("/f", "hello");
      String misnamed = url.replace("127.0.0.1", "localhost");
      refused("is not trusted", url);
      fetch(misnamed, "insecure", true);
      assertThat(local("f")).hasContent("hello");

      agentVariables.put("SSL_CERT_FILE", root.resolve("cert").toString());
      settings.put("set_environment_variables", "SSL_CERT_FILE");
      restartPlugin();
      fetch(url);
      assertThat(local("f")).hasContent("hello");
      refused("is not trusted", misnamed);
    }
  }

  @Test
  void takesASchemeFromAnotherBundle() throws Exception {
    plugin.offer(
        "notes",
        new ArtifactSource() {
          @Override
          public Set<String> schemes() {
            return Set.of("note");
          }

          @Override
          public void fetch(ArtifactRequest request) throws IOException {
            Files.writeString(request.newTarget(), "an earlier try");
            Path folder = Files.createDirectory(request.newTarget());
            Files.writeString(folder.resolve("said"), request.url() + request.options());
          }
        });
    fetch("note://shelf/a?b=1", "c", "2");
    assertThat(local("said")).hasContent("note://shelf/a{b=1, c=2}");
    settings.put("http_max_size", "10B");
    restartPlugin();
    refused("http_max_size", "note://shelf/a");
  }

  @Test
  void sweepsWhatACrashLeft() throws Exception {
    Path live = Files.createFile(workshop().openBench().resolve("live"));
    Path left = Files.createDirectory(root.resolve("state/work/left"));
    workshop().sweep();
    assertThat(left).doesNotExist();
    assertThat(Files.deleteIfExists(live)).isTrue();
  }
}
