package dev.davit.hook.identity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.nimbusds.jose.crypto.RSASSAVerifier;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Capability;
import dev.davit.api.extension.IdentityRequest;
import dev.davit.api.extension.IdentityToken;
import dev.davit.api.extension.Requester;
import dev.davit.api.hook.Contribution;
import dev.davit.api.records.Changes;
import dev.davit.api.records.Records;
import dev.davit.testkit.FakeHookContext;
import dev.davit.testkit.FakePluginContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IdentitiesTest {
  private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");
  private static final SigningKey FIRST = SigningKey.generate(START, START);

  @TempDir Path folder;
  private final Records records = newRecords();
  private volatile Instant now = START;
  private final Keyring keyring = new Keyring(records, () -> now);
  private final Issuer issuer = new Issuer(keyring, () -> now, "global", Optional.empty());
  private FakeHookContext task;

  @BeforeEach
  void haveKeyAndTask() throws Exception {
    records.commit(Changes.NONE.put("keys", Data.EMPTY.with("keys", List.of(FIRST.toStored()))));
    Files.createDirectories(folder.resolve("web/secrets"));
    task = new FakeHookContext(folder);
  }

  @AfterEach
  void detach() throws InterruptedException {
    task.endThreads();
  }

  private static Records newRecords() {
    return new FakePluginContext(Path.of("unused")).records();
  }

  private IdentityHook hookFor(Map<String, ?> identity) {
    task = new FakeHookContext(folder).with("identity", List.of(identity));
    return new IdentityHook(task, issuer);
  }

  private static Map<String, ?> hourly(String changeMode) {
    return Map.of(
        "name",
        "api",
        "env",
        true,
        "file",
        true,
        "ttl",
        Duration.ofHours(1),
        "change_mode",
        changeMode,
        "change_signal",
        "usr1");
  }

  /** The hook waits in real time, so a write has to wake it. */
  private void advance(Duration time) throws PluginException {
    now = now.plus(time);
    records.commit(Changes.NONE);
  }

  private JWTClaimsSet verified(String token) throws Exception {
    SignedJWT jwt = SignedJWT.parse(token);
    SigningKey key =
        keyring.all().stream()
            .filter(one -> one.id().equals(jwt.getHeader().getKeyID()))
            .findFirst()
            .orElseThrow();
    assertThat(jwt.verify(new RSASSAVerifier(RSAKey.parse(key.toJwk().toMap())))).isTrue();
    return jwt.getJWTClaimsSet();
  }

  private JWTClaimsSet inFile() throws Exception {
    return verified(Files.readString(folder.resolve("web/secrets/nomad_api.jwt")));
  }

  private IdentityToken issue(IdentityRequest request) throws PluginException {
    return issuer.issue(Requester.of(task), request);
  }

  @Test
  void anotherHookGetsItsOwnAudienceLifetimeAndClaims() throws Exception {
    String odd = "q\"\\\n\u00e9\ud83d\ude00";
    Data more = Data.of(Map.of("vault_role", odd, "extra_claims", Map.of(odd, "x")));

    IdentityToken token =
        issue(
            IdentityRequest.named("vault_default")
                .withAudience(List.of("a", "b"))
                .withLifetime(Duration.ofMinutes(5))
                .withClaims(more));

    JWTClaimsSet claims = verified(token.jwt());
    assertThat(claims.getClaims())
        .containsAllEntriesOf(more.toMap())
        .containsEntry("aud", List.of("a", "b"))
        .containsEntry("sub", "global:default:job:group:web:vault_default")
        .doesNotContainKey("iss");
    assertThat(token.expiry())
        .contains(START.plusSeconds(300))
        .contains(claims.getExpirationTime().toInstant());
  }

  @Test
  void noCallerCanPassForAnotherTask() {
    assertThatThrownBy(
            () ->
                issue(
                    IdentityRequest.named("x")
                        .withClaims(Data.EMPTY.with("nomad_job_id", "other"))))
        .hasMessage("only the issuer sets the claim \"nomad_job_id\"");
  }

  @Test
  void theDefaultIdentityKeepsItsAudienceAndNeverExpires() throws Exception {
    Contribution given = hookFor(Map.of("env", true, "aud", List.of("vault.io"))).prestart();

    JWTClaimsSet claims = verified(given.variables().get("NOMAD_TOKEN"));
    assertThat(claims.getAudience()).containsExactly("nomadproject.io");
    assertThat(claims.getExpirationTime()).isNull();
    assertThat(folder.resolve("web/secrets")).isEmptyDirectory();
  }

  @Test
  void aSuccessorRenewsOnceWhenItIsDueAndNotBefore() throws Exception {
    hookFor(hourly("signal")).prestart();
    task.run();
    task.endThreads();
    advance(Duration.ofMinutes(29));
    new IdentityHook(task, issuer).resume();
    task.endThreads();
    assertThat(inFile().getIssueTime()).isEqualTo(START);
    assertThat(task.requests()).isEmpty();

    Data before = task.state();
    advance(Duration.ofMinutes(8));
    new IdentityHook(task, issuer).resume();
    await().atMost(Duration.ofMinutes(1)).until(() -> !task.state().equals(before));

    assertThat(inFile().getIssueTime()).isEqualTo(now);
    assertThat(task.requests()).containsExactly("signal: SIGUSR1 new token for \"api\"");
  }

  @Test
  void aVariableThatAgedBeforeTheStartCostsOneRestart() throws Exception {
    IdentityHook hook = hookFor(hourly("restart"));
    hook.prestart();
    Data before = task.state();
    advance(Duration.ofHours(2));
    await().atMost(Duration.ofMinutes(1)).until(() -> !task.state().equals(before));

    task.run();
    hook.poststart();
    String next = hook.prestart().variables().get("NOMAD_TOKEN_api");
    hook.poststart();

    assertThat(task.requests()).containsExactly("restart: new token for \"api\"");
    assertThat(verified(next).getIssueTime()).isEqualTo(now);
  }

  @Test
  void aRenewalThatFailsIsReportedAndTriedAgain() throws Exception {
    hookFor(hourly("noop")).prestart();
    Path secrets = folder.resolve("web/secrets");
    Path away = Files.move(secrets, folder.resolve("away"));
    Files.createSymbolicLink(secrets, away);
    String old = Files.readString(away.resolve("nomad_api.jwt"));
    Data before = task.state();

    advance(Duration.ofHours(1));
    await().atMost(Duration.ofMinutes(1)).until(() -> !task.events().isEmpty());
    assertThat(away.resolve("nomad_api.jwt")).hasContent(old);
    Files.delete(secrets);
    await().atMost(Duration.ofMinutes(1)).until(() -> !task.state().equals(before));

    assertThat(inFile().getIssueTime()).isEqualTo(now);
    assertThat(task.events())
        .singleElement()
        .asString()
        .contains("cannot write secrets/nomad_api.jwt");
  }

  @Test
  void aChosenPathGetsItsFoldersAndStaysInTheAllocation() throws Exception {
    hookFor(Map.of("file", true, "filepath", "../alloc/a/b.jwt")).prestart();
    verified(Files.readString(folder.resolve("alloc/a/b.jwt")));
    task.endThreads();

    assertThatThrownBy(hookFor(Map.of("file", true, "filepath", "../../b.jwt"))::prestart)
        .hasMessageStartingWith("cannot write ../../b.jwt");
  }

  @Test
  void aTaskWithItsOwnRootFindsItsTokenInTheSharedFolder() throws Exception {
    IdentityHook hook = hookFor(Map.of("file", true, "filepath", "/alloc/a/b.jwt"));
    task.driverCapabilities().add(Capability.OWN_ROOT);

    hook.prestart();

    verified(Files.readString(folder.resolve("alloc/a/b.jwt")));
    assertThat(folder.resolve("web/alloc")).doesNotExist();
  }

  @Test
  void aPublishedKeySignsOnlyFromItsTime() throws Exception {
    SigningKey next = keyring.rotate(START.plusSeconds(60));
    assertThat(issue(IdentityRequest.named("x")).keyId()).isEqualTo(FIRST.id());
    assertThat(keyring.remove(FIRST.id())).isFalse();

    advance(Duration.ofSeconds(60));

    assertThat(issue(IdentityRequest.named("x")).keyId()).isEqualTo(next.id());
    assertThat(keyring.all()).containsExactly(FIRST, next);
  }

  @Test
  void nodesThatStartTogetherAgreeOnOneKey() throws Exception {
    Records empty = newRecords();
    FutureTask<SigningKey> other = new FutureTask<>(new Keyring(empty, () -> now)::active);
    assertThat(empty.withPrefix("")).isEmpty();

    Thread.ofPlatform().start(other);

    assertThat(new Keyring(empty, () -> now).all()).containsExactly(other.get());
  }
}
