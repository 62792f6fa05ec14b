package dev.davit.scheduler.run;

import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import dev.davit.config.AgentConfig;
import dev.davit.jobspec.CatalogSource;
import dev.davit.scheduler.Scheduler;
import dev.davit.scheduler.plan.Plan;
import dev.davit.scheduler.plan.Planner;
import dev.davit.store.Evaluation;
import dev.davit.store.JobKey;
import dev.davit.store.State;
import dev.davit.store.Store;
import dev.davit.store.Store.Subscription;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Plans requests for their callers, and on its own thread whatever a change or the time calls for.
 */
@Component(service = Scheduler.class, immediate = true)
public final class RunningScheduler implements Scheduler, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(RunningScheduler.class);
  private static final Duration RETRY = Duration.ofSeconds(1);

  private final Store store;
  private final BiFunction<Job, Group, Map<String, Set<String>>> hooksNeeded;
  private final String region;
  private final InstantSource clock;
  private final RandomGenerator random = new SecureRandom();
  private final Set<JobKey> failing = new HashSet<>();
  private final Agenda agenda;
  private final Subscription watch;
  private final Thread worker;

  @Activate
  public RunningScheduler(
      @Reference Store store, @Reference CatalogSource catalog, @Reference AgentConfig config) {
    this(
        store,
        (job, group) -> catalog.current().hooksNeeded(job, group),
        config.region(),
        InstantSource.system());
  }

  public RunningScheduler(
      Store store,
      BiFunction<Job, Group, Map<String, Set<String>>> hooksNeeded,
      String region,
      InstantSource clock) {
    this.store = store;
    this.hooksNeeded = hooksNeeded;
    this.region = region;
    this.clock = clock;
    this.agenda = new Agenda(clock);
    this.watch = store.watch(new Triggers(agenda::add));
    this.worker = Thread.ofPlatform().name("scheduler").daemon().start(this::work);
  }

  @Override
  public Receipt register(Job job) {
    if (!job.type().equals(Job.SERVICE) && !job.type().equals(Job.BATCH)) {
      throw new IllegalArgumentException("jobs of type \"" + job.type() + "\" cannot be run");
    }
    if (job.namespace().contains("/")) {
      throw new IllegalArgumentException("a namespace cannot have a slash in its name");
    }
    Map<String, Map<String, Set<String>>> hooks = new LinkedHashMap<>();
    job.groups().forEach(group -> hooks.put(group.name(), hooksNeeded.apply(job, group)));
    Plan first =
        carryOut(
            JobKey.of(job), planner -> planner.register(job, Collections.unmodifiableMap(hooks)));
    return receipt(first.evaluation().orElseThrow());
  }

  @Override
  public Optional<Receipt> stop(JobKey job) {
    return exists(job)
        ? carryOut(job, planner -> planner.stop(job)).evaluation().map(this::receipt)
        : Optional.empty();
  }

  @Override
  public OptionalLong purge(JobKey job) {
    if (!exists(job)) {
      return OptionalLong.empty();
    }
    carryOut(job, planner -> planner.purge(job));
    return OptionalLong.of(store.state().revision());
  }

  @Deactivate
  @Override
  public void close() {
    watch.close();
    agenda.close();
    try {
      worker.join();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  /** A slash in the namespace would otherwise name another job. */
  private boolean exists(JobKey job) {
    return store.state().job(job).filter(head -> head.value().key().equals(job)).isPresent();
  }

  private Receipt receipt(Evaluation first) {
    State state = store.state();
    Evaluation latest = state.get(Table.EVALUATIONS, first.id()).map(Stored::value).orElse(first);
    return new Receipt(latest, state.revision());
  }

  /** Writes a plan and all that has to follow it, and returns that first plan. */
  private Plan carryOut(JobKey job, Function<Planner, Plan> request) {
    Plan first = write(request);
    Plan last = first;
    while (!last.isFinished()) {
      last = write(planner -> planner.reconcile(job));
    }
    return first;
  }

  private Plan write(Function<Planner, Plan> planning) {
    return store.write(
        transaction -> {
          Plan plan = planning.apply(planner(transaction.state()));
          plan.applyTo(transaction);
          return plan;
        });
  }

  private Planner planner(State state) {
    return new Planner(state, clock.instant(), region, random);
  }

  private void work() {
    try {
      for (var job = agenda.take(); job.isPresent(); job = agenda.take()) {
        attend(job.get());
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private void attend(JobKey job) {
    try {
      // Most changes call for nothing, and finding that out here keeps the store's thread free.
      Plan plan = planner(store.state()).reconcile(job);
      if (!plan.isEmpty()) {
        plan = write(planner -> planner.reconcile(job));
      }
      if (!plan.isFinished()) {
        agenda.add(job);
      }
      plan.wakeAt().ifPresent(time -> agenda.addAt(job, time));
      failing.remove(job);
    } catch (RuntimeException e) {
      if (failing.add(job)) {
        LOG.warn("Cannot schedule job {} for now, and will keep trying", job, e);
      }
      agenda.addAt(job, clock.instant().plus(RETRY));
    }
  }
}
