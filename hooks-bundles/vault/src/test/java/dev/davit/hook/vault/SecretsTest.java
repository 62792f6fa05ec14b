package dev.davit.hook.vault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.davit.api.data.Data;
import dev.davit.api.extension.TemplateAnswer;
import dev.davit.api.extension.TemplateQuery;
import dev.davit.api.extension.TemplateValue;
import dev.davit.testing.ConsulServer;
import dev.davit.testing.VaultServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The template functions against a real Vault. */
@Timeout(120)
class SecretsTest {
  private static final Leases LEASES = new Leases(InstantSource.system(), Duration.ofMillis(100));
  private static final Access ROOT = Access.of(VaultServer.ROOT, "");

  @TempDir static Path folder;
  private static VaultServer vault;
  private static VaultClient client;

  @BeforeAll
  static void start() throws Exception {
    vault = VaultServer.start(folder.resolve("vault"), "");
    client = new VaultClient(Configured.with(vault.address(), Map.of()));
    vault.write("sys/mounts/old", "{'type': 'kv'}");
    vault.write("sys/mounts/pki", "{'type': 'pki'}");
    vault.write(
        "pki/root/generate/internal", "{'common_name': 'Test', 'key_type': 'ec', 'ttl': '24h'}");
    vault.write("pki/roles/any", "{'allow_any_name': true, 'key_type': 'ec', 'ttl': '1h'}");
  }

  @AfterAll
  static void stop() throws InterruptedException {
    if (vault != null) {
      vault.close();
      client.close();
    }
  }

  private static TemplateQuery query(String function, String... arguments) {
    return TemplateQuery.of(function, List.of(arguments), ROOT.data());
  }

  private static TemplateAnswer fetch(TemplateQuery query) throws Exception {
    return new SecretWatch(client, LEASES, query).next();
  }

  /** As a template's {@code .A.b}. */
  private static Object field(TemplateAnswer answer, String... names) {
    Object value = answer.value();
    for (String name : names) {
      Data data = (Data) value;
      value = TemplateValue.read(data).map(struct -> (Data) struct.value()).orElse(data).get(name);
    }
    return value;
  }

  @Test
  void bothVersionsOfKvAreReadAndListed() throws Exception {
    vault.write("old/app/b", "{'k': 'one', 'n': 12345678901, 'none': null}");
    vault.write("secret/data/app/b", "{'data': {'k': 'first'}}");
    vault.write("secret/data/app/b", "{'data': {'k': 'second'}}");
    vault.write("secret/data/app/a%20a/c", "{'data': {'k': 'spaced'}}");
    vault.write("secret/data/database", "{'data': {'k': 'no route'}}");

    assertThat(field(fetch(query("secret", "old/app/b")), "Data"))
        .isEqualTo(
            Data.of(
                Map.of(
                    "k",
                    "one",
                    "n",
                    TemplateValue.of("12345678901").jsonAs(12345678901L).data(),
                    "none",
                    TemplateValue.NIL.data())));
    Map<String, String> values =
        Map.of(
            "secret/app/b", "second",
            "/secret/data/app/b", "second",
            "secret/app/b?version=1", "first",
            "secret/app/a a/c", "spaced",
            "secret/database", "no route");
    for (String path : values.keySet()) {
      assertThat(field(fetch(query("secret", path)), "Data", "data", "k"))
          .as(path)
          .isEqualTo(values.get(path));
    }
    assertThat(fetch(query("secrets", "secret/app/")).value()).isEqualTo(List.of("a a/", "b"));
    assertThat(fetch(query("secrets", "secret/metadata/app")).value())
        .isEqualTo(List.of("a a/", "b"));
    assertThat((List<?>) fetch(query("secrets", "secret/")).value()).anyMatch("app/"::equals);
    assertThat(fetch(query("secrets", "old/app")).value()).isEqualTo(List.of("b"));
    assertThat(fetch(query("secrets", "old/nothing")).value()).isEqualTo(List.of());
  }

  @Test
  void aSecretIsMissedThenFoundThenChangedThenMissed() throws Exception {
    TemplateQuery query = query("secret", "secret/later");
    TemplateAnswer answer = fetch(query);
    assertThat(answer.whatIsMissing()).contains("the Vault secret secret/later");

    for (String value : List.of("one", "two")) {
      fetch(query("secret", "secret/later", "k=" + value + "=x"));
      answer = fetch(query.after(answer));
      assertThat(field(answer, "Data", "data", "k")).isEqualTo(value + "=x");
    }

    vault.call("DELETE", "secret/data/later", "", VaultServer.ROOT);
    assertThat(fetch(query.after(answer)).whatIsMissing()).isPresent();
  }

  @Test
  void wrongCallsSayWhyAndQuoteNoArgument() throws Exception {
    assertThatThrownBy(() -> fetch(query("secret", "old/a", "hush")))
        .hasMessage("each argument after the path must be KEY=VALUE");
    assertThatThrownBy(() -> fetch(query("secrets"))).hasMessage("it takes one path");
    assertThatThrownBy(() -> fetch(TemplateQuery.of("secret", List.of("old/a"), Data.EMPTY)))
        .hasMessageContaining("needs a vault block");
    assertThatThrownBy(
            () -> fetch(query("pkiCert", "pki/issue/any", "common_name=a", "ip_sans=hush")))
        .hasMessageContainingAll("pki/issue/any", "400", "[hidden]")
        .hasMessageNotContaining("hush");
    assertThat(
            fetch(TemplateQuery.of("secret", List.of("old/a"), Access.of("unknown", "").data()))
                .whatIsMissing())
        .contains("the Vault secret old/a, which Vault denies to the task's token");
  }

  @Test
  void aCertificateIsKeptForMostOfItsLifeAndThenIssuedAgain() throws Exception {
    for (String function : List.of("pkiCert", "secret")) {
      TemplateAnswer answer = fetch(query(function, "pki/issue/any", "common_name=a.test"));
      assertThat(LEASES.timeUntilDue(Lease.of(answer.state().block("lease"))))
          .isBetween(Duration.ofMinutes(45), Duration.ofMinutes(55));
    }
    TemplateQuery query = query("pkiCert", "pki/issue/any", "common_name=a.test", "ttl=2s");
    TemplateAnswer first = fetch(query);

    assertThat(field(fetch(query.after(first)), "Cert"))
        .asString()
        .endsWith("-----END CERTIFICATE-----\n")
        .isNotEqualTo(field(first, "Cert"));
  }

  @Test
  void aLeaseOutlastsAnOutageButIsReplacedOnceItRunsOutOrIsRevoked() throws Exception {
    try (ConsulServer consul = ConsulServer.start(folder.resolve("consul"))) {
      vault.mountConsul(consul);
      vault.write(
          "consul/roles/short", "{'service_identities': ['web'], 'ttl': '2s', 'max_ttl': '3s'}");
      vault.write("consul/roles/long", "{'service_identities': ['web'], 'ttl': '1h'}");
      TemplateQuery brief = query("secret", "consul/creds/short");
      TemplateAnswer first = fetch(brief);
      assertThat(field(fetch(brief.after(first)), "LeaseID"))
          .isNotNull()
          .isNotEqualTo(field(first, "LeaseID"));

      TemplateQuery lasting = query("secret", "consul/creds/long");
      TemplateAnswer held = fetch(lasting);
      String lease = "{'lease_id': '" + field(held, "LeaseID") + "'}";
      // The watch reads the clock once for each pause.
      CountDownLatch pauses = new CountDownLatch(3);
      InstantSource clock =
          () -> {
            pauses.countDown();
            return Instant.now();
          };
      Leases counted = new Leases(clock, LEASES.checkInterval());
      FutureTask<TemplateAnswer> next =
          new FutureTask<>(new SecretWatch(client, counted, lasting.after(held))::next);
      vault.seal();
      Thread.startVirtualThread(next);
      try {
        assertThatThrownBy(() -> fetch(lasting)).hasMessageEndingWith("is sealed");
        pauses.await();
      } finally {
        vault.unseal();
      }
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> vault.write("sys/leases/lookup", lease).contains("\"last_renewal\":\""));
      assertThat(next).isNotDone();

      vault.write("sys/leases/revoke", lease);
      assertThat(field(next.get(), "LeaseID")).isNotNull().isNotEqualTo(field(held, "LeaseID"));
    }
  }

  @Test
  void aTokenThatATemplateMadeIsReplacedOnceItIsRevoked() throws Exception {
    TemplateQuery query = query("secret", "auth/token/create", "policies=default", "ttl=1h");
    TemplateAnswer first = fetch(query);
    vault.write("auth/token/revoke", "{'token': '" + field(first, "Auth", "ClientToken") + "'}");

    assertThat(field(fetch(query.after(first)), "Auth", "ClientToken"))
        .isNotNull()
        .isNotEqualTo(field(first, "Auth", "ClientToken"));
  }

  @Test
  void tlsIsCheckedBothWaysAndReplacedFilesAreRead() throws Exception {
    Path tls = Files.createDirectories(folder.resolve("tls/authorities")).getParent();
    TemplateAnswer pair = fetch(query("pkiCert", "pki/issue/any", "common_name=vault.test"));
    String certificate =
        Files.writeString(tls.resolve("cert"), (String) field(pair, "Cert")).toString();
    String key = Files.writeString(tls.resolve("key"), (String) field(pair, "Key")).toString();
    Path authority = Files.writeString(tls.resolve("authorities/ca"), (String) field(pair, "CA"));
    int port = VaultServer.freePort();
    String listener =
        """
        listener "tcp" {
          address = "127.0.0.1:%d"
          tls_cert_file = "%s"
          tls_key_file = "%s"
          tls_client_ca_file = "%s"
          tls_require_and_verify_client_cert = true
        }
        """
            .formatted(port, certificate, key, authority);
    Map<String, Object> right =
        Map.of(
            "ca_path",
            authority.getParent().toString(),
            "cert_file",
            certificate,
            "key_file",
            key,
            "tls_server_name",
            "vault.test");
    try (VaultServer _ = VaultServer.start(tls.resolve("vault"), listener)) {
      assertThat(outcome(port, right, Map.of())).isEqualTo("unsealed");
      assertThat(outcome(port, right, Map.of("ca_path", "", "tls_skip_verify", true)))
          .isEqualTo("unsealed");
      assertThat(outcome(port, right, Map.of("ca_path", ""))).contains("with TLS");
      assertThat(outcome(port, right, Map.of("tls_server_name", ""))).contains("with TLS");
      assertThat(outcome(port, right, Map.of("tls_server_name", "other.test")))
          .contains("not for other.test");
      assertThat(outcome(port, right, Map.of("cert_file", "", "key_file", "")))
          .contains("cannot be");

      VaultClient secure = new VaultClient(Configured.with("https://127.0.0.1:" + port, right));
      assertThat(outcome(secure)).isEqualTo("unsealed");
      Files.writeString(authority, "damaged");
      assertThat(outcome(secure)).endsWith("holds no PEM certificate");
      secure.close();
    }
  }

  private static String outcome(int port, Map<String, Object> usual, Map<String, Object> changes)
      throws Exception {
    Map<String, Object> settings = new HashMap<>(usual);
    settings.putAll(changes);
    VaultClient secure = new VaultClient(Configured.with("https://127.0.0.1:" + port, settings));
    try {
      return outcome(secure);
    } finally {
      secure.close();
    }
  }

  private static String outcome(VaultClient secure) throws InterruptedException {
    try {
      return Boolean.FALSE.equals(secure.read(ROOT, "sys/seal-status", Map.of()).get("sealed"))
          ? "unsealed"
          : "sealed";
    } catch (VaultException failure) {
      return failure.reason();
    }
  }
}
