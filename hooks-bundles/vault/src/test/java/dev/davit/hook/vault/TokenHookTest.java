package dev.davit.hook.vault;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.testing.VaultServer;
import dev.davit.testkit.FakeHookContext;
import dev.davit.testkit.FakePluginContext;
import dev.davit.testkit.TaskHookContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The hook's rarer paths, against a real Vault and with no token role. */
@Timeout(120)
class TokenHookTest {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  @TempDir static Path servers;
  private static VaultServer vault;

  private final Map<String, Object> settings =
      new HashMap<>(Map.of("token", VaultServer.ROOT, "allowed_policies", List.of("*")));
  private final Leases leases = new Leases(InstantSource.system(), Duration.ofMillis(100));
  private final List<VaultClient> clients = new ArrayList<>();
  @TempDir Path folder;
  private FakeHookContext task;
  private FakePluginContext node;

  @BeforeAll
  static void startVault() throws Exception {
    vault = VaultServer.start(servers, "");
  }

  @AfterAll
  static void stopVault() {
    if (vault != null) {
      vault.close();
    }
  }

  @BeforeEach
  void prepare() throws IOException {
    Files.createDirectories(folder.resolve("web/secrets"));
    task = new FakeHookContext(folder);
    node = new FakePluginContext(folder);
  }

  @AfterEach
  void detach() throws InterruptedException {
    task.endThreads();
    for (VaultClient client : clients) {
      client.close();
    }
  }

  private TokenHook hook(Map<String, Object> changes) throws PluginException {
    Map<String, Object> block =
        new HashMap<>(Map.of("policies", List.of("app"), "env", true, "change_mode", "restart"));
    block.putAll(changes);
    task.with("vault", block);
    Settings read = Configured.with(vault.address(), settings);
    clients.add(new VaultClient(read));
    return new TokenHook(
        task,
        new Tokens(clients.getLast(), new Login(node, read, clients.getLast()), leases),
        leases);
  }

  private String file() throws IOException {
    return Files.readString(folder.resolve("web/secrets/vault_token"));
  }

  private static Data answer(String json, String key) {
    return Replies.objectAt(Replies.read(json.getBytes(UTF_8)).orElseThrow(), key);
  }

  private static Data lookUp(String token) throws Exception {
    return answer(
        vault
            .call("PUT", "auth/token/lookup", "{\"token\": \"" + token + "\"}", VaultServer.ROOT)
            .body(),
        "data");
  }

  private void revokeAndAwaitAnother() throws Exception {
    String old = file();
    vault.write("auth/token/revoke", "{'token': '" + old + "'}");
    await().atMost(PATIENCE).until(() -> !file().equals(old));
  }

  /** Here, so that it shares the server. */
  @Nested
  class Contract extends TaskHookContract {
    @Override
    protected TaskHookFactory newFactory() {
      return new VaultPlugin();
    }

    @Override
    protected void arrange(FakePluginContext plugin, FakeHookContext context) {
      plugin.settings(Configured.block(vault.address(), settings));
      context.with("vault", Map.of("policies", List.of("app"), "change_mode", "restart"));
    }
  }

  @Test
  void aChildIsPeriodicIfTheAgentMayMakeItSo() throws Exception {
    hook(Map.of()).prestart();

    assertThat(lookUp(file()).number("period")).isEqualTo(72 * 3600);
  }

  @Test
  void anAgentWithoutSudoGetsAnOrdinaryChild() throws Exception {
    vault.addPolicy("maker", "auth/token/create");
    settings.put(
        "token",
        answer(vault.write("auth/token/create", "{'policies': ['maker', 'app']}"), "auth")
            .text("client_token"));

    hook(Map.of()).prestart();

    assertThat(lookUp(file()).texts("policies")).containsExactly("app", "default");
    assertThat(lookUp(file()).has("period")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"root", " ROOT ", "", " ", "\u00a0"})
  void noListAllowsWhatWouldGiveTheAgentsOwnRights(String policy) {
    assertThatThrownBy(() -> hook(Map.of("policies", List.of(policy))).prestart())
        .hasMessageContaining("does not allow the policy");
  }

  @Test
  void withNeitherAListNorARoleNothingIsAllowed() {
    settings.remove("allowed_policies");

    assertThatThrownBy(() -> hook(Map.of()).prestart())
        .hasMessageContaining("allowed_policies does not allow");
  }

  @Test
  void withNeitherATokenNorAnIdentityBothAreNamed() {
    settings.remove("token");

    assertThatThrownBy(() -> hook(Map.of()).prestart())
        .hasMessageContainingAll("policies need a token", "default_identity");
  }

  @Test
  void theTasksNamespaceOverridesTheAgentsAndReachesItsTemplates() throws Exception {
    settings.put("namespace", "agents");

    assertThat(hook(Map.of("namespace", "team")).prestart().variables())
        .isEqualTo(Map.of("VAULT_TOKEN", file(), "VAULT_NAMESPACE", "team"));
    assertThat(task.shared(Access.KEY)).contains(Access.of(file(), "team"));
  }

  @Test
  void aTokenThatMayNotRenewItselfIsNotTakenForRevoked() throws Exception {
    vault.write(
        "auth/token/roles/bare",
        "{'token_no_default_policy': true, 'allowed_policies': 'app', 'disallowed_policies': 'default'}");
    settings.put("create_from_role", "bare");
    TokenHook hook = hook(Map.of());

    Contribution first = hook.prestart();

    assertThat(lookUp(file()).texts("policies")).containsExactly("app");
    assertThat(hook.prestart()).isEqualTo(first);
  }

  @Test
  void aTokenThatMayExpireIsNeverRenewedYetIsRevoked() throws Exception {
    TokenHook hook = hook(Map.of("allow_token_expiration", true));
    hook.prestart();
    hook.prestart();
    assertThat(lookUp(file()).keys()).contains("ttl").doesNotContain("last_renewal");

    hook.stop();
    hook.stop();

    assertThat(lookUp(file()).isEmpty()).isTrue();
  }

  @Test
  void aTaskThatStartsWithAReplacedTokenInItsVariableIsRestarted() throws Exception {
    TokenHook hook = hook(Map.of());
    hook.prestart();
    revokeAndAwaitAnother();
    assertThat(task.requests()).containsExactly("requestUpdate: ");

    task.run();
    hook.poststart();

    await().atMost(PATIENCE).until(() -> !task.state().has("untold"));
    assertThat(task.requests()).containsExactly("requestUpdate: ", "restart: new token");
  }

  @Test
  void newsThatACrashCutShortIsToldByTheSuccessor() throws Exception {
    hook(Map.of()).prestart();
    String token = file();
    task.endThreads();
    Data state = task.state();
    Files.writeString(folder.resolve("web/secrets/vault_token"), "older");
    task = new FakeHookContext(folder);
    task.save(state.with("untold", true));
    task.run();

    hook(Map.of()).resume();

    await().atMost(PATIENCE).until(() -> !task.state().has("untold"));
    assertThat(task.requests()).containsExactly("restart: new token");
    assertThat(file()).isEqualTo(token);
  }
}
