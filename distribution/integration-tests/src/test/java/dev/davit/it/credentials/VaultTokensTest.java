package dev.davit.it.credentials;

import static dev.davit.it.credentials.VaultNode.block;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.it.process.Command;
import dev.davit.it.process.JobFiles;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class VaultTokensTest {
  @RegisterExtension static final VaultNode SITE = new VaultNode();

  private static final String SHOW =
      """
      show() { echo "$$ $VAULT_TOKEN $(cat secrets/vault_token)"; }
      trap show USR1; show
      while :; do sleep 0.1; done
      """;

  /** What the task printed. */
  private record Seen(String pid, String variable, String file) {}

  private static Seen seen(JsonNode allocation, int line) {
    String[] words = SITE.node.lines(allocation, line).get(line - 1).split(" ", -1);
    return new Seen(words[0], words[1], words[2]);
  }

  private static JsonNode submit(String id, String attributes) throws Exception {
    return SITE.node.submit(id, SHOW, block(attributes));
  }

  private static void revoke(String token) throws Exception {
    SITE.vault.write("auth/token/revoke", "{'token': '" + token + "'}");
  }

  private static void awaitRevocation(String token) {
    Command.patiently().until(() -> SITE.lookUp(token).isMissingNode());
  }

  @Test
  void policiesGiveAChildTokenThatEndsWithTheTask() throws Exception {
    JsonNode allocation = submit("child", "policies = ['app']");
    Seen seen = seen(allocation, 1);

    assertThat(seen.variable()).isEqualTo(seen.file());
    JsonNode token = SITE.lookUp(seen.file());
    assertThat(token.path("policies")).hasToString("[\"app\",\"default\"]");
    assertThat(token.path("role").asString()).isEqualTo("tasks");
    assertThat(token.at("/meta/AllocationID")).isEqualTo(allocation.path("ID"));
    SITE.awaitRenewals(1, SITE.agentToken);
    SITE.assertHidden(allocation, seen.file());
    SITE.assertHidden(allocation, SITE.agentToken);

    SITE.stop(allocation);
    awaitRevocation(seen.file());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          unlisted | policies = ['app', 'other']        | does not allow the policy "other"
          outside  | policies = ['apple']               | must be subset of the role's allowed policies
          roleless | role = 'nobody'                    | role "nobody" could not be found
          far      | policies = ['app']; cluster = 'b'  | there is no cluster "b"
          """)
  void aRefusedTaskSaysWhyAndDoesNotStart(String id, String attributes, String reason)
      throws Exception {
    JsonNode allocation = submit(id, attributes);

    SITE.awaitEvent(allocation, reason);
    assertThat(SITE.events(allocation)).noneMatch(event -> event.startsWith("Started"));
    SITE.stop(allocation);
  }

  @Test
  void aRoleLogsInWithTheDefaultIdentityOrTheTasksOwn() throws Exception {
    SITE.addRole("usual", "vault.io", "'token_period': '1h'");
    SITE.addRole("own", "own.example", "'token_period': '1h'");
    JsonNode usual = submit("usual", "role = 'usual'; env = false");
    JsonNode own =
        SITE.node.submit(
            "own",
            SHOW,
            block("role = 'own'; disable_file = true")
                + "identity {\n name = \"vault_default\"\n aud = [\"own.example\"]\n ttl = \"1h\"\n}");

    assertThat(seen(usual, 1).variable()).isEmpty();
    assertThat(SITE.lookUp(seen(usual, 1).file()).at("/meta/place").asString())
        .isEqualTo("usual/t in default");
    assertThat(seen(own, 1).file()).isEmpty();
    assertThat(SITE.lookUp(seen(own, 1).variable()).at("/meta/role").asString()).isEqualTo("own");
    SITE.stop(usual);
    SITE.stop(own);
    awaitRevocation(seen(own, 1).variable());
  }

  @Test
  void renewalsRestartNothingAndARevocationRestartsOnceWithTheNewToken() throws Exception {
    JsonNode allocation = submit("revoked", "policies = ['app']");
    Seen first = seen(allocation, 1);
    SITE.awaitRenewals(3, first.file());
    assertThat(SITE.node.lines(allocation, 1)).hasSize(1);

    revoke(first.file());

    Seen second = seen(allocation, 2);
    assertThat(second.pid()).isNotEqualTo(first.pid());
    assertThat(second.file()).isEqualTo(second.variable()).isNotEqualTo(first.file());
    SITE.awaitRenewals(2, second.file());
    assertThat(SITE.node.lines(allocation, 2)).hasSize(2);
    assertThat(SITE.events(allocation))
        .filteredOn(event -> event.startsWith("Restart Signaled"))
        .hasSize(1);
    SITE.stop(allocation);
  }

  @Test
  void aTokenNearItsMaximumAgeIsReplacedAndTheTaskSignalled() throws Exception {
    SITE.addRole("aging", "vault.io", "'token_ttl': '3s', 'token_max_ttl': '4s'");
    JsonNode allocation =
        submit("aging", "role = 'aging'; change_mode = 'signal'; change_signal = 'SIGUSR1'");

    Seen later = seen(allocation, 2);

    assertThat(later.pid()).isEqualTo(seen(allocation, 1).pid());
    assertThat(later.file()).startsWith("hvs.").isNotEqualTo(later.variable());
    SITE.stop(allocation);
  }

  @Test
  void withVaultSealedRunningTasksGoOnAndNewOnesWait() throws Exception {
    JsonNode running = submit("running", "policies = ['app']");
    JsonNode restarted = submit("restarted", "policies = ['app']");
    JsonNode ended = submit("ended", "policies = ['app']");
    String token = seen(running, 1).file();
    seen(restarted, 1);
    seen(ended, 1);
    JsonNode waiting;

    SITE.vault.seal();
    try {
      waiting = submit("waiting", "policies = ['app']");
      JsonNode cancelled = submit("cancelled", "policies = ['app']");
      SITE.awaitEvent(
          waiting, "Waiting for a token: Vault at " + SITE.vault.address() + " is sealed");
      SITE.awaitEvent(running, "The token is still valid, but cannot be renewed");
      SITE.node.agent.put(
          "/v1/client/allocation/" + restarted.path("ID").asString() + "/restart", Map.of());
      assertThat(seen(restarted, 2).file()).isEqualTo(seen(restarted, 1).file());
      SITE.awaitEvent(cancelled, "Waiting for a token");
      SITE.stop(cancelled);
      SITE.stop(ended);
      SITE.node.agent.awaitAllocation("ended", "complete");
      assertThat(SITE.events(waiting)).noneMatch(event -> event.startsWith("Started"));
    } finally {
      SITE.vault.unseal();
    }

    SITE.awaitEvent(running, "The token is up to date again");
    SITE.awaitRenewals(1, token);
    assertThat(SITE.node.lines(running, 1)).hasSize(1);
    assertThat(ProcessHandle.of(Long.parseLong(seen(running, 1).pid()))).isPresent();
    assertThat(SITE.lookUp(seen(waiting, 1).file()).isObject()).isTrue();
    awaitRevocation(seen(ended, 1).file());
    SITE.assertHidden(running, token);
    for (JsonNode allocation : List.of(running, restarted, waiting)) {
      SITE.stop(allocation);
    }
  }

  @Test
  void aRunInTheForegroundSaysThatItHasNoVault() throws Exception {
    SITE.node.sandbox.write("needs.hcl", JobFiles.batch("true", block("")));

    assertThat(SITE.node.sandbox.davit("run", "needs.hcl").exitsWith(2).stderr())
        .contains("no Vault is configured", "`davit run` reads no configuration");
  }
}
