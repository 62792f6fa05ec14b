package dev.davit.hook.vault;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.Background;
import dev.davit.api.Backoff;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Gives a task a token, and keeps it in one for as long as it lives. The state holds the token, the
 * one that it replaced, and whether the task has yet to hear of the change.
 */
final class TokenHook implements TaskHook {
  private static final String EVENT = "Vault";
  private static final String TOKEN = "token";
  private static final String REPLACED = "replaced";
  private static final String UNTOLD = "untold";
  private static final String FILE = "secrets/vault_token";
  private static final int READABLE = 0644;

  private final TaskContext context;
  private final Tokens tokens;
  private final Leases leases;

  /** Held during calls to Vault, so that the keeper and a phase never both replace the token. */
  private final ReentrantLock turn = new ReentrantLock();

  private final Condition changed = turn.newCondition();
  private final AtomicBoolean keeping = new AtomicBoolean();
  private volatile boolean stopped;
  private String lastTrouble = "";

  TokenHook(TaskContext context, Tokens tokens, Leases leases) {
    this.context = context;
    this.tokens = tokens;
    this.leases = leases;
  }

  @Override
  public Contribution prestart() throws PluginException, InterruptedException {
    turn.lockInterruptibly();
    try {
      Access access = awaitToken().access();
      publish(access);
      context.save(context.state().with(UNTOLD, null));
      changed.signalAll();
      startKeeper();
      Contribution.Builder given = Contribution.builder();
      if (block().setsVariable()) {
        given.variable("VAULT_TOKEN", access.token());
        if (!access.namespace().isEmpty()) {
          given.variable("VAULT_NAMESPACE", access.namespace());
        }
      }
      return given.build();
    } finally {
      turn.unlock();
    }
  }

  /** If later hooks took so long that the token was replaced, only the variable is out of date. */
  @Override
  public void poststart() {
    if (context.state().flag(UNTOLD)) {
      context.spawn(
          "vault-news",
          () -> inTurn(() -> tellTask(block().setsVariable() && block().restartsTask())));
    }
  }

  @Override
  public void resume() {
    if (saved(TOKEN).isPresent()) {
      startKeeper();
    }
  }

  @Override
  public void stop() throws Exception {
    stopped = true;
    try {
      inTurn(
          () -> {
            changed.signalAll();
            for (String key : List.of(TOKEN, REPLACED)) {
              Optional<Token> token = saved(key);
              if (token.isPresent()) {
                tokens.revoke(token.get());
              }
            }
            context.save(Data.EMPTY);
          });
    } catch (VaultException failure) {
      throw PluginException.recoverable("the token has yet to be revoked: " + failure.reason());
    }
  }

  private void inTurn(Background work) throws Exception {
    turn.lockInterruptibly();
    try {
      work.run();
    } finally {
      turn.unlock();
    }
  }

  private Token awaitToken() throws PluginException, InterruptedException {
    Backoff backoff = new Backoff();
    while (true) {
      String trouble;
      try {
        Token token = refresh();
        lastTrouble = "";
        return token;
      } catch (VaultException failure) {
        trouble = failure.reason();
        if (failure.isRefusal() && unexpired().isEmpty()) {
          throw PluginException.recoverable("no token was given: " + trouble);
        }
      } catch (PluginException failure) {
        trouble = String.valueOf(failure.getMessage());
        if (!failure.isRecoverable() && unexpired().isEmpty()) {
          throw failure;
        }
      }
      // So a task that restarts during an outage need not wait for its end.
      Optional<Token> held = unexpired();
      if (held.isPresent()) {
        return held.get();
      }
      report("Waiting for a token: " + trouble);
      pause(backoff.next());
    }
  }

  /** Renews the token, and replaces it if there is none or it will not last. */
  private Token refresh() throws VaultException, PluginException, InterruptedException {
    Optional<Token> held = saved(TOKEN);
    if (held.isPresent() && held.get().lease().renewable()) {
      held = Optional.of(keep(tokens.renew(held.get())));
    }
    if (held.isPresent() && (held.get().lease().renewable() || !isDue(held.get()))) {
      return held.get();
    }
    Token fresh = tokens.issue(context);
    // The old one is left to run out, since the task may still use it or its leases.
    context.save(
        Data.builder()
            .put(TOKEN, fresh.toData())
            .put(REPLACED, held.map(Token::toData).orElse(null))
            .put(UNTOLD, true)
            .build());
    Token tried = tokens.tryOut(fresh);
    return tried.equals(fresh) ? fresh : keep(tried);
  }

  private Token keep(Token token) throws InterruptedException {
    context.save(context.state().with(TOKEN, token.toData()));
    return token;
  }

  private void startKeeper() {
    if (!block().letsTokenExpire() && !keeping.getAndSet(true)) {
      context.spawn("vault-token", () -> inTurn(this::keepValid));
    }
  }

  private void keepValid() throws InterruptedException {
    Backoff backoff = new Backoff();
    while (!stopped) {
      Token token = saved(TOKEN).orElseThrow();
      try {
        if (isDue(token)) {
          token = refresh();
        }
        if (context.state().flag(UNTOLD)) {
          publish(token.access());
          tellTask(true);
        }
        if (backoff.hasBegun()) {
          context.emit(EVENT, "The token is up to date again");
          lastTrouble = "";
          backoff.reset();
        }
        pause(leases.timeUntilDue(token.lease()));
      } catch (VaultException | PluginException | IllegalArgumentException failure) {
        String state =
            unexpired().isPresent()
                ? "is still valid, but cannot be renewed"
                : "has ended, and cannot be replaced";
        report("The token " + state + " for now: " + failure.getMessage());
        pause(backoff.nextWithin(leases.timeLeft(token.lease())));
      }
    }
  }

  private void publish(Access access) throws PluginException {
    Optional<Access> before = context.shared(Access.KEY);
    if (!before.equals(Optional.of(access))) {
      context.share(Access.KEY, access);
      before.ifPresent(_ -> context.requestUpdate());
    }
    try {
      if (block().writesFile()) {
        context.taskDirectory().write(FILE, access.token().getBytes(UTF_8), READABLE);
      }
    } catch (IOException failure) {
      throw PluginException.fatal("cannot write " + FILE + ": " + failure.getMessage());
    }
  }

  /** Acts before it saves, so that a crash in between repeats the news rather than loses it. */
  private void tellTask(boolean byChangeMode) throws InterruptedException {
    if (!context.isRunning() || !context.state().flag(UNTOLD)) {
      return;
    }
    if (byChangeMode) {
      if (block().restartsTask()) {
        context.restart("new token");
      }
      block().signal().ifPresent(signal -> context.signal(signal, "new token"));
    }
    context.save(context.state().with(UNTOLD, null));
  }

  private void report(String trouble) {
    if (!trouble.equals(lastTrouble)) {
      lastTrouble = trouble;
      context.emit(EVENT, trouble);
    }
  }

  /** Gives up the turn meanwhile. It may end early, since its callers loop on the state. */
  @SuppressWarnings("WaitNotInLoop")
  private void pause(Duration longest) throws InterruptedException {
    var _ = changed.awaitNanos(longest.toNanos());
  }

  private boolean isDue(Token token) {
    return !leases.timeUntilDue(token.lease()).isPositive();
  }

  private Optional<Token> unexpired() {
    return saved(TOKEN).filter(token -> leases.timeLeft(token.lease()).isPositive());
  }

  private Optional<Token> saved(String key) {
    return Optional.of(context.state().block(key)).filter(data -> !data.isEmpty()).map(Token::of);
  }

  private VaultBlock block() {
    return VaultBlock.of(context.task());
  }
}
