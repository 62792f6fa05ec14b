package dev.davit.lifecycle.runner;

import dev.davit.lifecycle.machine.Input;
import dev.davit.lifecycle.machine.Work;
import dev.davit.lifecycle.plugins.Backoff;
import dev.davit.monitor.LogFields;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps one virtual thread on each piece of work that is wanted. Used only from the mailbox. */
final class Workers {
  private static final Logger LOG = LoggerFactory.getLogger(Workers.class);

  /** Does a piece of work. With no result, it counts as under way for as long as it is wanted. */
  interface Performer {
    Optional<Input> perform(Work work) throws InterruptedException;
  }

  private final Mailbox mailbox;
  private final LogFields fields;
  private final BiConsumer<String, Input> apply;
  private final Map<Work, Thread> active = new HashMap<>();
  private final List<Thread> cancelled = new ArrayList<>();

  Workers(Mailbox mailbox, LogFields fields, BiConsumer<String, Input> apply) {
    this.fields = fields;
    this.mailbox = mailbox;
    this.apply = apply;
  }

  void reconcile(Set<Work> wanted, Performer performer) {
    cancelled.removeIf(thread -> !thread.isAlive());
    for (Work work : List.copyOf(active.keySet())) {
      if (!wanted.contains(work)) {
        Thread thread = Objects.requireNonNull(active.remove(work));
        thread.interrupt();
        cancelled.add(thread);
      }
    }
    List<Thread> predecessors = List.copyOf(cancelled);
    for (Work work : wanted) {
      active.computeIfAbsent(
          work, _ -> Thread.startVirtualThread(() -> run(work, predecessors, performer)));
    }
  }

  private void run(Work work, List<Thread> predecessors, Performer performer) {
    Thread self = Thread.currentThread();
    try (var _ = fields.withTask(work.scope()).use()) {
      // They end at once, but could otherwise slip in one more call after this work's first.
      for (Thread predecessor : predecessors) {
        predecessor.join();
      }
      performUntilDone(work, performer)
          .ifPresent(result -> mailbox.post(() -> finish(work, self, result)));
    } catch (InterruptedException _) {
      LOG.trace("{} was cancelled", work);
    }
  }

  private static Optional<Input> performUntilDone(Work work, Performer performer)
      throws InterruptedException {
    for (Backoff backoff = new Backoff(); ; backoff.pause()) {
      try {
        return performer.perform(work);
      } catch (RuntimeException bug) {
        LOG.error("{} failed, and will be tried again", work, bug);
      }
    }
  }

  private void finish(Work work, Thread thread, Input result) {
    if (active.remove(work, thread)) {
      apply.accept(work.scope(), result);
    }
  }
}
