package dev.davit.it.credentials;

import static dev.davit.it.credentials.VaultNode.block;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.Background;
import dev.davit.it.process.Command;
import dev.davit.testing.ConsulServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

class VaultSecretsTest {
  @RegisterExtension static final VaultNode SITE = new VaultNode();

  private static final String SHOW =
      """
      show() { echo "$$ $(cat secrets/vault_token) $(cat secrets/out)"; }
      trap show USR1; show
      while :; do sleep 0.1; done
      """;

  private static JsonNode submit(String id, String template) throws Exception {
    return SITE.node.submit(
        id,
        SHOW,
        block("policies = ['app']; change_mode = 'noop'")
            + """
            template {
              destination   = "secrets/out"
              change_mode   = "signal"
              change_signal = "SIGUSR1"
              splay         = "0s"
              data          = <<EOT
            %s
            EOT
            }
            """
                .formatted(template));
  }

  private static void put(String name, String value) throws Exception {
    SITE.vault.write("secret/data/app/" + name, "{'data': {'v': '" + value + "'}}");
  }

  @Test
  void aTaskKeepsItsProcessTokenAndLeaseThroughSwapsAndACrashAndHearsOfEachChange()
      throws Exception {
    try (ConsulServer consul = ConsulServer.start(SITE.servers.path("consul"))) {
      SITE.vault.mountConsul(consul);
      SITE.vault.write("consul/roles/web", "{'service_identities': ['web'], 'ttl': '1h'}");
      put("password", "hush-first");
      JsonNode allocation =
          submit(
              "kept",
              """
              {{ with secret "consul/creds/web" }}{{ .LeaseID }} {{ .Data.token }}{{ end }} \
              {{ with secret "secret/app/password" }}{{ .Data.data.v }}{{ end }}\
              """);
      String first = SITE.node.lines(allocation, 1).getFirst();
      String[] words = first.split(" ");
      String token = words[1];
      String lease = "{'lease_id': '" + words[2] + "'}";
      List<String> expected = new ArrayList<>(List.of(first));
      List<Background> upsets =
          List.of(
              () -> {},
              () -> SITE.node.swap("davit-hook-vault"),
              () -> SITE.node.swap("davit-hook-template"),
              SITE.node::crashAndRestart);

      for (Background upset : upsets) {
        upset.run();
        SITE.awaitRenewals(1, token);
        SITE.awaitRenewals(
            1,
            () ->
                VaultNode.json(SITE.vault.write("sys/leases/lookup", lease))
                    .at("/data/last_renewal"));
        String password = "hush-" + expected.size();
        put("password", password);
        expected.add(first.replace("hush-first", password));

        assertThat(SITE.node.lines(allocation, expected.size())).isEqualTo(expected);
        Command.patiently().until(() -> httpThreads() == 1);
      }

      assertThat(leases()).hasSize(1);
      for (String secret : List.of(token, words[3], "hush-")) {
        SITE.assertHidden(allocation, secret);
      }
      SITE.stop(allocation);
      Command.patiently().until(() -> leases().isEmpty());
    }
  }

  private static JsonNode leases() throws Exception {
    String path = "sys/leases/lookup/consul/creds/web?list=true";
    return VaultNode.json(SITE.vault.call("GET", path, "", "root").body()).at("/data/keys");
  }

  private static long httpThreads() throws IOException {
    try (Stream<Path> threads =
        Files.list(Path.of("/proc/" + SITE.node.agent.command().pid() + "/task"))) {
      return threads.filter(VaultSecretsTest::isHttpClient).count();
    }
  }

  private static boolean isHttpClient(Path thread) {
    try {
      return Files.readString(thread.resolve("comm")).startsWith("HttpClient");
    } catch (IOException _) {
      return false; // It has ended.
    }
  }

  @Test
  void aTaskWaitsForAMissingSecretAndItsTemplateFollowsANewToken() throws Exception {
    JsonNode allocation = submit("missing", "{{ (secret \"secret/data/app/later\").Data.data.v }}");
    SITE.awaitEvent(allocation, "the Vault secret secret/data/app/later");
    put("later", "one");
    String[] first = SITE.node.lines(allocation, 1).getFirst().split(" ");

    SITE.vault.write("auth/token/revoke", "{'token': '" + first[1] + "'}");
    put("later", "two");

    String[] second = SITE.node.lines(allocation, 2).get(1).split(" ");
    assertThat(second).containsExactly(first[0], second[1], "two");
    assertThat(second[1]).isNotEqualTo(first[1]);
    SITE.stop(allocation);
  }

  @Test
  void templatesSeeNomadsShapes() throws Exception {
    SITE.vault.write("sys/mounts/pki", "{'type': 'pki'}");
    SITE.vault.write(
        "pki/root/generate/internal", "{'common_name': 'Test', 'key_type': 'ec', 'ttl': '24h'}");
    SITE.vault.write("pki/roles/any", "{'allow_any_name': true, 'key_type': 'ec', 'ttl': '1h'}");
    SITE.vault.write(
        "secret/data/app/shapes/b", "{'data': {'n': 10000000, 'f': 1.5, 'l': [true, null]}}");
    put("shapes/a", "");
    JsonNode allocation =
        submit(
            "shapes",
            """
            {{ range secrets "secret/app/shapes" }}{{ . }};{{ end }} \
            {{ with secret "secret/app/shapes/b" }}{{ .Data.data.n }} {{ .Data.data | toJSON }} {{ .Renewable }}{{ end }} \
            {{ with pkiCert "pki/issue/any" "common_name=a.test" }}\
            {{ index (split "\\n" .Key) 0 }} {{ eq .Cert .Data.Cert }} {{ len .CAChain }}{{ end }}\
            """);

    assertThat(SITE.node.lines(allocation, 1).getFirst())
        .endsWith(
            " a;b; 10000000 {\"f\":1.5,\"l\":[true,null],\"n\":10000000} false -----BEGIN EC PRIVATE KEY----- true 1");
    SITE.stop(allocation);
  }
}
