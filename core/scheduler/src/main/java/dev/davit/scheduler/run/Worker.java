package dev.davit.scheduler.run;

import dev.davit.monitor.Metrics;
import dev.davit.monitor.Steps;
import dev.davit.scheduler.plan.Plan;
import dev.davit.store.Store;
import dev.davit.store.Store.Subscription;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The thread that plans whatever a change or the time calls for, while this agent leads. */
final class Worker implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Worker.class);
  private static final Duration RETRY = Duration.ofSeconds(1);

  private final Store store;
  private final PlanWriter writer;
  private final InstantSource clock;
  private final Agenda agenda;
  private final Map<Topic, Integer> stepsOfUnfinished = new HashMap<>();
  private final Set<Topic> failing = ConcurrentHashMap.newKeySet();
  private final Steps steps = new Steps();
  private final Subscription leadership;
  private final Thread thread;
  private volatile Subscription triggers = () -> {};

  /** Runs {@code onLeading} each time that it takes the lead, before it watches the store. */
  Worker(Store store, PlanWriter writer, InstantSource clock, Runnable onLeading) {
    this.store = store;
    this.writer = writer;
    this.clock = clock;
    this.agenda = new Agenda(clock);
    this.leadership = store.membership().watch(leading -> setLeading(leading, onLeading));
    this.thread = Thread.ofPlatform().name("scheduler").daemon().start(this::work);
  }

  void add(Topic topic) {
    agenda.add(topic);
  }

  Optional<String> trouble() {
    if (!thread.isAlive()) {
      return Optional.of("the scheduler has stopped");
    }
    return steps.isStuck() ? Optional.of("the scheduler is stuck") : Optional.empty();
  }

  void report(Metrics metrics, boolean leads) {
    metrics.gauge(
        "davit_scheduler_waiting_steps",
        "Steps that are due and not yet begun.",
        agenda.dueCount());
    metrics.gauge(
        "davit_scheduler_failing_steps",
        "Steps that have failed and will be tried again.",
        leads ? failing.size() : 0);
    metrics.timings("davit_scheduler_step", "The scheduler's own steps", steps.timings());
  }

  @Override
  public void close() {
    leadership.close();
    triggers.close();
    agenda.close();
    try {
      thread.join();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  /** A new watch starts with every record, so a new leader takes up all that the last one left. */
  private void setLeading(boolean leading, Runnable onLeading) {
    triggers.close();
    if (leading) {
      onLeading.run();
      triggers = store.watch(new Triggers(agenda::add));
    }
  }

  private void work() {
    try {
      for (var topic = agenda.take(); topic.isPresent(); topic = agenda.take()) {
        if (store.membership().leads()) {
          attend(topic.get());
        }
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private void attend(Topic topic) {
    try {
      int most = Objects.requireNonNullElse(stepsOfUnfinished.remove(topic), 1);
      Plan plan = steps.take(() -> writer.writeAhead(topic::plan, most));
      if (!plan.isFinished()) {
        stepsOfUnfinished.put(topic, PlanWriter.stepsAfter(plan));
        agenda.add(topic);
      }
      plan.wakeAt().ifPresent(time -> agenda.addAt(topic, time));
      failing.remove(topic);
    } catch (RuntimeException e) {
      if (failing.add(topic)) {
        LOG.warn("Cannot schedule {} for now, and will keep trying", topic, e);
      }
      agenda.addAt(topic, clock.instant().plus(RETRY));
    }
  }
}
