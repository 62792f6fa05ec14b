package dev.davit.lifecycle.plugins;

import dev.davit.api.Background;
import dev.davit.api.PluginException;
import dev.davit.monitor.LogFields;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The virtual threads that a plugin or one of its hooks has borrowed. */
public final class LentThreads {
  private static final Logger LOG = LoggerFactory.getLogger(LentThreads.class);

  private final String bundle;
  private final LogFields fields;
  private final Set<Call<?>> calls = new HashSet<>();
  private boolean ended;

  /** For the plugin as a whole, though a task's call may be what starts one. */
  public LentThreads(String bundle) {
    this(bundle, LogFields.NONE);
  }

  public LentThreads(String bundle, LogFields fields) {
    this.fields = fields;
    this.bundle = bundle;
  }

  public synchronized void spawn(String name, Background work) {
    if (ended) {
      return;
    }
    Call<Boolean> call = new Call<>(() -> run(name, work), bundle, fields);
    calls.add(call);
    Thread.ofVirtual()
        .name(name)
        .start(
            () -> {
              call.run();
              forget(call);
            });
  }

  private boolean run(String name, Background work) throws Exception {
    try {
      work.run();
    } catch (PluginException failure) {
      LOG.warn("{} of bundle {} failed: {}", name, bundle, failure.getMessage());
    }
    return true;
  }

  private synchronized void forget(Call<?> call) {
    calls.remove(call);
  }

  /** Interrupts them all, and completes when they have ended. */
  public synchronized CompletableFuture<?> end() {
    ended = true;
    calls.forEach(call -> call.cancel(new RetiredException()));
    return Futures.all(calls.stream().map(Call::ended).toList());
  }
}
