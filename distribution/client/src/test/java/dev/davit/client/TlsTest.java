package dev.davit.client;

import static dev.davit.client.ScriptedServer.answer;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.testing.Needs;
import dev.davit.tls.ClientTls;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.net.ssl.SSLServerSocket;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TlsTest {
  @TempDir static Path folder;

  @BeforeAll
  static void makeCertificates() throws Exception {
    Needs.that(Files.isExecutable(Path.of("/usr/bin/openssl")), "openssl");
    String script =
        """
        set -e
        openssl ecparam -name prime256v1 -genkey -out ec.key
        openssl genrsa -traditional -out rsa.key 2048
        openssl genpkey -algorithm ed25519 -out pkcs8.key
        for n in ec rsa pkcs8; do
          openssl req -x509 -key $n.key -subj /CN=$n -addext subjectAltName=DNS:*.davit.test -out $n.pem
        done
        cat ec.pem rsa.pem pkcs8.pem > all.pem
        """;
    Process process =
        new ProcessBuilder("sh", "-c", script)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
  }

  private static ScriptedServer server(boolean wantsCertificate) throws IOException {
    ClientTls tls =
        new ClientTls(
            List.of(folder.resolve("all.pem")),
            folder.resolve("ec.pem"),
            folder.resolve("ec.key"),
            "",
            false);
    SSLServerSocket listener =
        (SSLServerSocket)
            tls.context()
                .getServerSocketFactory()
                .createServerSocket(0, 8, InetAddress.ofLiteral("127.0.0.1"));
    listener.setNeedClientAuth(wantsCertificate);
    return new ScriptedServer(listener, answer(200, "[]"));
  }

  private static DavitClient.Builder client(ScriptedServer server) {
    return DavitClient.builder()
        .address("https://127.0.0.1:" + server.port())
        .caCertificate(folder.resolve("ec.pem"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"ec", "rsa", "pkcs8"})
  void showsCertificateWithKeyOfAnyForm(String name) throws IOException {
    try (ScriptedServer server = server(true)) {
      DavitClient.Builder client = client(server).tlsServerName("a.davit.test");
      assertThatThrownBy(() -> client.build().jobs().list()).isInstanceOf(DavitException.class);
      client
          .clientCertificate(folder.resolve(name + ".pem"))
          .clientKey(folder.resolve(name + ".key"));
      assertThat(client.build().jobs().list()).isEmpty();
    }
  }

  @Test
  void sendsNothingToAnAgentThatItCannotVerify() throws IOException {
    try (ScriptedServer server = server(false)) {
      for (DavitClient.Builder builder :
          List.of(
              client(server),
              client(server).tlsServerName("a.other.test"),
              client(server).tlsServerName("a.b.davit.test"),
              client(server)
                  .tlsServerName("a.davit.test")
                  .caCertificate(folder.resolve("rsa.pem")))) {
        DavitClient client = builder.build();
        assertThatThrownBy(() -> client.jobs().list()).hasMessageStartingWith("TLS with");
        assertThatThrownBy(() -> client.allocations().exec("a", "t", List.of("x")))
            .hasMessageStartingWith("TLS with");
      }
      assertThat(server.requests).isEmpty();
      assertThat(
              client(server)
                  .caCertificate(folder.resolve("rsa.pem"))
                  .tlsSkipVerify(true)
                  .build()
                  .jobs()
                  .list())
          .isEmpty();
    }
  }

  @Test
  void namesTheFileThatItCannotUse() {
    DavitClient.Builder client = DavitClient.builder().address("https://127.0.0.1:1");
    assertThatThrownBy(client.caCertificate(folder.resolve("gone"))::build)
        .hasMessageEndingWith("gone does not exist");
    assertThatThrownBy(client.caCertificate(folder.resolve("ec.key"))::build)
        .hasMessageEndingWith("ec.key holds no PEM certificate");
    client.caCertificate(folder.resolve("ec.pem")).clientCertificate(folder.resolve("ec.pem"));
    assertThatThrownBy(client::build).hasMessageContaining("go together");
    assertThatThrownBy(client.clientKey(folder.resolve("rsa.key"))::build)
        .hasMessageEndingWith("rsa.key does not hold the key of its certificate");
  }
}
