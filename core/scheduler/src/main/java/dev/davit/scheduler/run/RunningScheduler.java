package dev.davit.scheduler.run;

import dev.davit.api.cluster.PlacementFilter;
import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import dev.davit.config.AgentConfig;
import dev.davit.config.Retention;
import dev.davit.jobspec.CatalogSource;
import dev.davit.monitor.MetricSource;
import dev.davit.monitor.Metrics;
import dev.davit.monitor.Timings;
import dev.davit.scheduler.Forecast;
import dev.davit.scheduler.Scheduler;
import dev.davit.scheduler.Scheduler.Dispatch;
import dev.davit.scheduler.Scheduler.Receipt;
import dev.davit.scheduler.Scheduler.Scaling;
import dev.davit.scheduler.Scheduler.Submission;
import dev.davit.scheduler.plan.Plan;
import dev.davit.scheduler.plan.Planner;
import dev.davit.store.Evaluation;
import dev.davit.store.JobKey;
import dev.davit.store.JobRecord;
import dev.davit.store.Namespace;
import dev.davit.store.NodePool;
import dev.davit.store.State;
import dev.davit.store.Store;
import dev.davit.store.Store.Subscription;
import dev.davit.store.StoreException;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Plans requests for their callers, and leaves the rest to its {@link Worker}. In a cluster only
 * the leader places allocations.
 */
@Component(
    service = {Scheduler.class, MetricSource.class},
    immediate = true)
public final class RunningScheduler implements Scheduler, MetricSource, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(RunningScheduler.class);

  private static final int MOST_WRITES_AWAITED = 20;
  private static final Duration LEADER_AWAITED = Duration.ofSeconds(3);

  private final Store store;
  private final BiFunction<Job, Group, Map<String, Set<String>>> hooksNeeded;
  private final String region;
  private final Retention retention;
  private final InstantSource clock;
  private final RandomGenerator random = new SecureRandom();
  private final Timings requests = new Timings();
  private final FilterServices filters = new FilterServices(Duration.ofSeconds(2));
  private final PlanWriter writer;
  private final Worker worker;
  private volatile Instant upSince;

  @Activate
  public RunningScheduler(
      @Reference Store store, @Reference CatalogSource catalog, @Reference AgentConfig config) {
    this(
        store,
        (job, group) -> catalog.current().hooksNeeded(job, group),
        config.region(),
        config.retention(),
        InstantSource.system());
  }

  public RunningScheduler(
      Store store,
      BiFunction<Job, Group, Map<String, Set<String>>> hooksNeeded,
      String region,
      InstantSource clock) {
    this(store, hooksNeeded, region, Retention.DEFAULT, clock);
  }

  private RunningScheduler(
      Store store,
      BiFunction<Job, Group, Map<String, Set<String>>> hooksNeeded,
      String region,
      Retention retention,
      InstantSource clock) {
    this.store = store;
    this.hooksNeeded = hooksNeeded;
    this.region = region;
    this.retention = retention;
    this.clock = clock;
    this.upSince = clock.instant();
    this.writer = new PlanWriter(store, this::planner);
    this.worker = new Worker(store, writer, clock, () -> upSince = clock.instant());
  }

  @Override
  public Receipt register(Job job, Submission how) {
    Map<String, Map<String, Set<String>>> hooks = hooksOf(job);
    return receipt(planner -> planner.jobs().register(job, hooks, how));
  }

  @Override
  public Forecast plan(Job job) {
    return planner(store.state()).jobs().forecast(job, hooksOf(job));
  }

  @Override
  public Optional<Receipt> stop(JobKey job) {
    return exists(job)
        ? carryOut(planner -> planner.jobs().stop(job)).evaluation().map(this::receipt)
        : Optional.empty();
  }

  @Override
  public OptionalLong purge(JobKey job) {
    return exists(job)
        ? OptionalLong.of(revision(planner -> planner.jobs().purge(job)))
        : OptionalLong.empty();
  }

  @Override
  public Receipt revert(JobKey job, long version, OptionalLong onlyFrom) {
    return receipt(planner -> planner.jobs().revert(job, version, onlyFrom));
  }

  @Override
  public long markStable(JobKey job, long version, boolean stable) {
    return revision(planner -> planner.jobs().markStable(job, version, stable));
  }

  @Override
  public Receipt scale(JobKey job, Scaling request) {
    return receipt(planner -> planner.jobs().scale(job, request));
  }

  @Override
  public Receipt evaluate(JobKey job, boolean reschedule) {
    return receipt(planner -> planner.jobs().evaluate(job, reschedule));
  }

  @Override
  public Receipt stopAllocation(String allocationId) {
    return receipt(planner -> planner.jobs().stopAllocation(allocationId));
  }

  @Override
  public Receipt dispatch(JobKey job, Dispatch request) {
    return receipt(planner -> planner.launches().dispatch(job, request));
  }

  @Override
  public Receipt launch(JobKey job) {
    return receipt(planner -> planner.launches().launchNow(job));
  }

  @Override
  public Receipt promote(String deploymentId, Set<String> groups) {
    return receipt(planner -> planner.deployments().promote(deploymentId, groups));
  }

  @Override
  public Receipt fail(String deploymentId) {
    return receipt(planner -> planner.deployments().fail(deploymentId));
  }

  @Override
  public Receipt pause(String deploymentId, boolean paused) {
    return receipt(planner -> planner.deployments().pause(deploymentId, paused));
  }

  @Override
  public Receipt setHealth(String deploymentId, Map<String, Boolean> verdicts) {
    return receipt(planner -> planner.deployments().setHealth(deploymentId, verdicts));
  }

  @Override
  public long putNamespace(Namespace namespace) {
    return revision(planner -> planner.partitions().put(namespace));
  }

  @Override
  public long deleteNamespace(String name) {
    return revision(planner -> planner.partitions().deleteNamespace(name));
  }

  @Override
  public long putNodePool(NodePool pool) {
    return revision(planner -> planner.partitions().put(pool));
  }

  @Override
  public long deleteNodePool(String name) {
    return revision(planner -> planner.partitions().deleteNodePool(name));
  }

  @Override
  public long drain(String nodeId, Draining how) {
    return revision(planner -> planner.nodes().drain(nodeId, how));
  }

  @Override
  public long cancelDrain(String nodeId, boolean markEligible, Map<String, String> meta) {
    return revision(planner -> planner.nodes().cancelDrain(nodeId, markEligible, meta));
  }

  @Override
  public long setEligible(String nodeId, boolean eligible) {
    return revision(planner -> planner.nodes().setEligible(nodeId, eligible));
  }

  @Override
  public long purgeNode(String nodeId) {
    return revision(planner -> planner.nodes().purge(nodeId));
  }

  @Override
  public long collectGarbage() {
    for (Stored<JobRecord> head : store.state().all(Table.JOBS)) {
      Function<Planner, Plan> sweep = planner -> planner.collectGarbage(head.value().key());
      while (!sweep.apply(planner(store.state())).isEmpty()) {
        writer.writeUnfenced(sweep);
      }
    }
    return store.state().revision();
  }

  @Override
  public Optional<String> trouble() {
    return worker.trouble().or(this::missingLeader);
  }

  private Optional<String> missingLeader() {
    boolean led = store.membership().leads() || store.state().leader().isPresent();
    return led ? Optional.empty() : Optional.of("the cluster has no leader");
  }

  @Override
  public void report(Metrics metrics) {
    boolean leads = store.membership().leads();
    metrics.gauge("davit_scheduler_leader", "1 if this agent schedules.", leads ? 1 : 0);
    metrics.timings("davit_scheduler_request", "Users' requests to the scheduler", requests);
    worker.report(metrics, leads);
    // By one agent only, so that a sum over the cluster is right.
    if (leads) {
      new Census(store.state()).report(metrics);
    }
  }

  @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
  void addFilter(PlacementFilter filter) {
    filters.add(filter);
  }

  void removeFilter(PlacementFilter filter) {
    filters.remove(filter);
  }

  @Deactivate
  @Override
  public void close() {
    worker.close();
  }

  /** A slash in the namespace would otherwise name another job. */
  private boolean exists(JobKey job) {
    return store.state().job(job).filter(head -> head.value().key().equals(job)).isPresent();
  }

  private Map<String, Map<String, Set<String>>> hooksOf(Job job) {
    Map<String, Map<String, Set<String>>> hooks = new LinkedHashMap<>();
    job.groups().forEach(group -> hooks.put(group.name(), hooksNeeded.apply(job, group)));
    return Collections.unmodifiableMap(hooks);
  }

  private long revision(Function<Planner, Plan> request) {
    carryOut(request);
    return store.state().revision();
  }

  private Receipt receipt(Function<Planner, Plan> request) {
    return receipt(carryOut(request).evaluation().orElseThrow());
  }

  private Receipt receipt(Evaluation first) {
    State state = store.state();
    Evaluation latest = state.get(Table.EVALUATIONS, first.id()).map(Stored::value).orElse(first);
    return new Receipt(latest, state.revision());
  }

  /** A request that is rejected is the user's mistake, and no error of the scheduler's. */
  private Plan carryOut(Function<Planner, Plan> request) {
    long began = System.nanoTime();
    try {
      return writeWithSequel(request);
    } catch (StoreException e) {
      requests.countError();
      throw e;
    } finally {
      requests.addSince(began);
    }
  }

  /**
   * Writes a plan and what has to follow it, and returns that first plan. Once it is written the
   * request stands, so a sequel that is long or cannot be written is left to the worker.
   */
  private Plan writeWithSequel(Function<Planner, Plan> request) {
    if (!store.membership().leads()) {
      Plan recorded = writer.writeUnfenced(planner -> request.apply(planner.withoutPlacing()));
      recorded.subject().ifPresent(this::awaitLeader);
      return recorded;
    }
    Plan first = writer.write(request);
    Plan last = first;
    try {
      for (int left = MOST_WRITES_AWAITED - 1; !last.isFinished() && left > 0; ) {
        Topic job = new Topic.OfJob(first.subject().orElseThrow());
        last = writer.writeAhead(job::plan, Math.min(left, PlanWriter.stepsAfter(last)));
        left -= last.steps().size();
      }
    } catch (StoreException e) {
      LOG.debug("The worker will carry on with {}", first.subject(), e);
    }
    if (!last.isFinished()) {
      first.subject().map(Topic.OfJob::new).ifPresent(worker::add);
    }
    return first;
  }

  /** Gives the leader a moment, so that a receipt usually tells what came of its request. */
  private void awaitLeader(JobKey job) {
    Semaphore changes = new Semaphore(0);
    long deadline = System.nanoTime() + LEADER_AWAITED.toNanos();
    try (Subscription _ = store.watch(_ -> changes.release())) {
      while (System.nanoTime() < deadline
          && changes.tryAcquire(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
        changes.drainPermits();
        if (planner(store.state()).reconcile(job).isEmpty()) {
          return;
        }
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private Planner planner(State state) {
    return new Planner(state, clock.instant(), upSince, region, retention, random, filters);
  }
}
