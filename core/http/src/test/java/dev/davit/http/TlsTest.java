package dev.davit.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.davit.api.http.Reply;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.config.AgentConfig;
import dev.davit.http.server.Forwarder;
import dev.davit.http.server.Gate;
import dev.davit.http.server.Router;
import dev.davit.http.server.WebServer;
import dev.davit.testing.Needs;
import dev.davit.testing.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With real keys from Nomad's own generator and from openssl, and curl as the client. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TlsTest {
  @TempDir static Path folder;

  @BeforeAll
  static void makeCertificates() throws Exception {
    Needs.that(
        !run("sh", "-c", "command -v curl && command -v openssl").startsWith("failed"),
        "curl and openssl");
    String nomad = Programs.NOMAD.path().toString();
    run(nomad, "tls", "ca", "create");
    run(nomad, "tls", "cert", "create", "-server");
    run(nomad, "tls", "cert", "create", "-cli");
    run(
        "sh",
        "-c",
        """
        openssl req -x509 -newkey rsa:2048 -nodes -keyout pkcs8.pem -out rsa.pem -subj /CN=test \
          -addext subjectAltName=IP:127.0.0.1
        openssl rsa -in pkcs8.pem -traditional -out pkcs1.pem
        openssl rsa -in pkcs8.pem -aes128 -passout pass:word -out locked.pem
        """);
  }

  private static String run(String... command) throws Exception {
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return process.waitFor() == 0 ? output : "failed: " + output;
  }

  private static WebServer serve(String certificate, String key, boolean verifiesClients)
      throws IOException {
    var tls =
        new AgentConfig.Tls(
            folder.resolve(certificate),
            folder.resolve(key),
            Optional.of(folder.resolve("nomad-agent-ca.pem")),
            verifiesClients,
            !verifiesClients);
    WebServer server =
        WebServer.bind(
            new AgentConfig.Http(
                "127.0.0.1", 0, false, 9, true, true, Optional.of(tls), Optional.empty()));
    Router router = new Router();
    router.add(() -> List.of(Route.get("/", Role.READ, "", _ -> Reply.text("hello"))));
    server.serve(Gate.forLocalCallers(server.scheme()), router, Forwarder.NONE, "global");
    return server;
  }

  private static String curl(WebServer server, String scheme, String flags) throws Exception {
    String address = scheme + "://127.0.0.1:" + server.address().getPort();
    return run(("curl -sS --noproxy * " + flags + " " + address).split(" +"));
  }

  @Test
  void takesBothFormsOfAnRsaKeyAndTellsAPlainClientWhy() throws Exception {
    for (String key : List.of("pkcs8.pem", "pkcs1.pem")) {
      try (WebServer server = serve("rsa.pem", key, false)) {
        assertThat(curl(server, "https", "--cacert rsa.pem")).isEqualTo("hello");
        assertThat(curl(server, "https", "--cacert rsa.pem --tls-max 1.2")).isEqualTo("hello");
        assertThat(curl(server, "http", "")).contains("use https://");
      }
    }
  }

  @Test
  void admitsOnlyClientsOfItsAuthority() throws Exception {
    try (WebServer server = serve("global-server-nomad.pem", "global-server-nomad-key.pem", true)) {
      String trusting = "--cacert nomad-agent-ca.pem ";
      String known = trusting + "--cert global-cli-nomad.pem --key global-cli-nomad-key.pem";
      assertThat(curl(server, "https", known)).isEqualTo("hello");
      assertThat(curl(server, "https", known + " --tls-max 1.2")).startsWith("failed");
      assertThat(curl(server, "https", trusting)).startsWith("failed");
      assertThat(curl(server, "https", trusting + "--cert rsa.pem --key pkcs8.pem"))
          .startsWith("failed");
    }
  }

  @Test
  void takesUpARenewedCertificateOnceItsKeyHasComeToo() throws Exception {
    run("sh", "-c", "cp -p rsa.pem live.pem; cp -p pkcs8.pem live-key.pem");
    try (WebServer server = serve("live.pem", "live-key.pem", false)) {
      run("cp", "global-server-nomad.pem", "live.pem");
      assertThat(curl(server, "https", "--cacert rsa.pem")).isEqualTo("hello");
      run("cp", "global-server-nomad-key.pem", "live-key.pem");
      assertThat(curl(server, "https", "--cacert nomad-agent-ca.pem")).isEqualTo("hello");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "absent.pem, pkcs8.pem, does not exist",
    "pkcs8.pem, pkcs8.pem, holds no PEM certificate",
    "rsa.pem, rsa.pem, holds no unencrypted PEM key",
    "rsa.pem, locked.pem, is encrypted",
    "rsa.pem, global-cli-nomad-key.pem, does not hold the key",
    "global-server-nomad.pem, global-cli-nomad-key.pem, does not hold the key"
  })
  void aWrongFileIsNamed(String certificate, String key, String message) {
    assertThatIOException()
        .isThrownBy(() -> serve(certificate, key, false))
        .withMessageContainingAll(folder.toString(), message);
  }
}
