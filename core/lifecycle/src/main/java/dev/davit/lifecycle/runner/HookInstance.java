package dev.davit.lifecycle.runner;

import dev.davit.api.Background;
import dev.davit.api.data.Data;
import dev.davit.api.hook.Hook;
import dev.davit.lifecycle.journal.HookRecord;
import dev.davit.lifecycle.machine.Saved;
import dev.davit.lifecycle.plugins.Defaults;
import dev.davit.lifecycle.plugins.Futures;
import dev.davit.lifecycle.plugins.LentThreads;
import dev.davit.lifecycle.plugins.PluginFailure;
import dev.davit.lifecycle.plugins.RunningPlugin;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One hook object: keeps calls into it apart, and cuts it off once its plugin has detached. */
final class HookInstance<H extends Hook> implements RunningPlugin.Attachment {
  /** A call into the hook. */
  interface Body<H, T> {
    T apply(H hook) throws Exception;
  }

  private final Scope<H> scope;
  private final RunningPlugin plugin;
  private final Consumer<HookInstance<H>> onSevered;
  private final LentThreads threads;
  private final ReentrantLock turn = new ReentrantLock(true);
  private @Nullable H hook;
  private volatile Set<String> ignoredPhases = Set.of();
  private volatile boolean owesResume;
  private boolean severed;

  HookInstance(
      Scope<H> scope,
      RunningPlugin plugin,
      boolean owesResume,
      Consumer<HookInstance<H>> onSevered) {
    this.scope = scope;
    this.plugin = plugin;
    this.owesResume = owesResume;
    this.onSevered = onSevered;
    this.threads = new LentThreads(plugin.bundle(), scope.logFields());
  }

  boolean belongsTo(RunningPlugin other) {
    return plugin.equals(other);
  }

  String name() {
    return plugin.name();
  }

  Data applySchema(Data config) {
    return plugin.offer().descriptor().map(schema -> schema.config(config)).orElse(config);
  }

  /** A phase has the name of its method. False until the hook has been made. */
  boolean ignores(String phase) {
    return ignoredPhases.contains(phase);
  }

  boolean owesResume() {
    return owesResume;
  }

  void needsNoResume() {
    owesResume = false;
  }

  /** Calls the plugin, so it needs the guard. The first call makes the hook. */
  <T> T enter(Body<H, T> body) throws Exception {
    turn.lockInterruptibly();
    try {
      if (hook == null) {
        migrate();
        hook = Objects.requireNonNull(scope.createHook(plugin.offer().plugin(), this));
        ignoredPhases = Defaults.keptBy(hook);
      }
      return body.apply(hook);
    } finally {
      turn.unlock();
    }
  }

  private void migrate() throws Exception {
    HookRecord record = scope.ledger().hook(name());
    // An agent that died during a trial leaves both states; the older plugin takes the older one.
    boolean tooNew = record.state().format() > plugin.offer().stateFormat();
    Saved readable = plugin.read(record.afterTrial(!tooNew).state());
    if (!readable.equals(record.state())) {
      store(readable);
    }
  }

  boolean resume() throws Exception {
    return enter(
        target -> {
          if (owesResume) {
            target.resume();
            owesResume = false;
          }
          return true;
        });
  }

  void save(Data state) throws InterruptedException {
    store(new Saved(plugin.offer().stateFormat(), state));
    Futures.await(scope.runner().journal().flush());
  }

  private void store(Saved state) throws InterruptedException {
    UnaryOperator<HookRecord> change = record -> record.saving(state, plugin.isOnTrial());
    if (!ifAttached(() -> scope.record(ledger -> ledger.withHook(name(), change)))) {
      // Returning would tell the hook that it may go on to its side effect.
      throw new InterruptedException("the hook has been detached");
    }
  }

  /** Keeps a hook that ignores its detachment from disturbing its successor. */
  synchronized boolean ifAttached(Runnable effect) {
    if (!severed) {
      effect.run();
    }
    return !severed;
  }

  void spawn(String name, Background work) {
    threads.spawn(name, work);
  }

  @Override
  public CompletableFuture<?> endThreads() {
    return threads.end();
  }

  @Override
  public void detach() throws Exception {
    if (!turn.tryLock(1, TimeUnit.SECONDS)) {
      throw new PluginFailure("a call into it ignores interruption");
    }
    try (var _ = scope.logFields().withBundle(plugin.bundle()).use()) {
      if (hook != null) {
        hook.detach();
      }
    } finally {
      turn.unlock();
    }
  }

  @Override
  public void sever() {
    synchronized (this) {
      severed = true;
    }
    onSevered.accept(this);
  }
}
