package dev.davit.hook.identity;

import dev.davit.api.EventTypes;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.extension.IdentityToken;
import dev.davit.api.extension.Requester;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Gives a task new tokens at each start, and renews them while it runs. Its state holds no token:
 * only, by identity, which key signed the last one and when the next is due.
 */
final class IdentityHook implements TaskHook {
  private static final Duration LONGEST_WAIT = Duration.ofHours(1);
  private static final Duration FIRST_RETRY = Duration.ofSeconds(1);
  private static final Duration SLOWEST_RETRY = Duration.ofSeconds(30);

  private final TaskContext context;
  private final Issuer issuer;
  private boolean watching;

  IdentityHook(TaskContext context, Issuer issuer) {
    this.context = context;
    this.issuer = issuer;
  }

  @Override
  public synchronized Contribution prestart() throws PluginException, InterruptedException {
    Contribution.Builder given = Contribution.builder();
    Data.Builder state = Data.builder();
    for (Identity identity : Identity.shownTo(context.task())) {
      IdentityToken token = hand(identity);
      identity.variable().ifPresent(name -> given.variable(name, token.jwt()));
      state.put(identity.name(), noteOf(token));
    }
    context.save(state.build());
    watch();
    return given.build();
  }

  /** If later hooks took long, the variable is out of date, and its restart came too soon. */
  @Override
  public synchronized void poststart() {
    for (Identity identity : Identity.shownTo(context.task())) {
      if (identity.restartsTask()
          && identity.variable().isPresent()
          && context.state().block(identity.name()).flag("renewed")) {
        tellTask(identity);
      }
    }
  }

  @Override
  public synchronized void resume() {
    watch();
  }

  private void watch() {
    if (!watching) {
      watching = true;
      context.spawn("identity", this::keepRenewed);
    }
  }

  private void keepRenewed() throws InterruptedException {
    Duration retry = FIRST_RETRY;
    while (true) {
      try {
        long seen = issuer.keyring().revision();
        issuer.keyring().awaitChange(seen, renewWhatIsDue());
        retry = FIRST_RETRY;
      } catch (PluginException failure) {
        if (retry.equals(FIRST_RETRY)) {
          context.emit(
              EventTypes.HOOK_FAILED,
              "identity: renewal will be tried again: " + failure.getMessage());
        }
        Thread.sleep(retry);
        retry = Collections.min(List.of(retry.multipliedBy(2), SLOWEST_RETRY));
      }
    }
  }

  /** Gives the time until the next is due. */
  private synchronized Duration renewWhatIsDue() throws PluginException, InterruptedException {
    Duration wait = LONGEST_WAIT;
    for (Identity identity : Identity.shownTo(context.task())) {
      Data note = context.state().block(identity.name());
      // With no note, the first prestart is still to come.
      if (!note.isEmpty()
          && (!timeLeft(note).isPositive() || !issuer.keyring().has(note.text("key_id")))) {
        note = noteOf(hand(identity)).with("renewed", true);
        // Before saving, so that a crash in between repeats the news rather than loses it.
        tellTask(identity);
        context.save(context.state().with(identity.name(), note));
      }
      wait = Collections.min(List.of(wait, timeLeft(note)));
    }
    return wait;
  }

  private IdentityToken hand(Identity identity) throws PluginException {
    IdentityToken token = issuer.issue(Requester.of(context), identity.request());
    Optional<String> file = identity.file();
    if (file.isPresent()) {
      TokenFile.write(context, file.get(), token.jwt());
    }
    return token;
  }

  private void tellTask(Identity identity) {
    if (!context.isRunning()) {
      return;
    }
    String reason = "new token for \"" + identity.name() + "\"";
    if (identity.restartsTask()) {
      context.restart(reason);
    }
    identity.signal().ifPresent(signal -> context.signal(signal, reason));
  }

  private Data noteOf(IdentityToken token) {
    return Data.builder()
        .put("key_id", token.keyId())
        .put("due_millis", token.expiry().map(this::dueBefore).orElse(null))
        .build();
  }

  /** A little after half time, so that tasks that started together do not restart together. */
  private long dueBefore(Instant expiry) {
    long now = issuer.clock().millis();
    return now
        + (long) ((expiry.toEpochMilli() - now) * ThreadLocalRandom.current().nextDouble(0.5, 0.6));
  }

  private Duration timeLeft(Data note) {
    return note.has("due_millis")
        ? Duration.ofMillis(note.number("due_millis") - issuer.clock().millis())
        : LONGEST_WAIT;
  }
}
