package dev.davit.foreground;

import dev.davit.api.data.Data;
import dev.davit.api.job.Job;
import dev.davit.config.Foreground;
import dev.davit.config.Foreground.Screen;
import dev.davit.lifecycle.LocalAllocation;
import dev.davit.lifecycle.LocalNode;
import dev.davit.scheduler.Scheduler;
import dev.davit.store.Namespace;
import dev.davit.store.NodePool;
import dev.davit.store.Store;
import dev.davit.store.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Takes the place of the HTTP API in the agent of {@code davit run}. */
@Component(immediate = true)
public final class ForegroundService implements Foreground {
  private static final Duration PATIENCE = Duration.ofSeconds(1);

  private final Store store;
  private final Scheduler scheduler;
  private final LocalNode node;

  @Activate
  public ForegroundService(
      @Reference Store store, @Reference Scheduler scheduler, @Reference LocalNode node) {
    this.store = store;
    this.scheduler = scheduler;
    this.node = node;
  }

  @Override
  public Run start(Map<String, Object> job, Screen screen) {
    Job submitted = new Job(Data.of(job));
    if (submitted.isPeriodic() || submitted.isParameterized()) {
      screen.event("Running the job once, now, as if it had been launched");
    }
    Data plain = submitted.data().with("periodic", null).with("parameterized", null);
    // On one node a system job is a service, except that it would never be seen to end.
    Job once =
        new Job(submitted.type().equals(Job.SYSTEM) ? plain.with("type", Job.SERVICE) : plain);
    if (!once.namespace().equals(Namespace.DEFAULT)) {
      scheduler.putNamespace(new Namespace(once.namespace(), "", Map.of()));
    }
    if (store.state().nodePools().stream()
        .noneMatch(pool -> pool.value().name().equals(once.nodePool()))) {
      scheduler.putNodePool(new NodePool(once.nodePool(), "", Map.of()));
    }
    return JobRun.start(once, store, scheduler, node, screen, this::clear);
  }

  @Override
  public CompletableFuture<Void> clear() {
    store.state().all(Table.JOBS).forEach(job -> scheduler.purge(job.value().key()));
    node.allocations().forEach(LocalAllocation::hurry);
    return CompletableFuture.allOf(
        node.allocations().stream()
            .map(ForegroundService::removedOrStuck)
            .toArray(CompletableFuture<?>[]::new));
  }

  @Override
  public Map<String, String> driverTroubles() {
    return DriverSurvey.troubles(store, node.id());
  }

  /** The node retries for ever, which suits an agent, but not a command that someone waits for. */
  private static CompletableFuture<Void> removedOrStuck(LocalAllocation allocation) {
    Executor later = CompletableFuture.delayedExecutor(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    CompletableFuture<Void> removed = allocation.removed();
    return removed
        .thenApply(_ -> true)
        .applyToEither(
            CompletableFuture.supplyAsync(() -> isStuck(allocation), later), done -> done)
        .thenCompose(done -> done ? CompletableFuture.allOf() : removedOrStuck(allocation));
  }

  private static boolean isStuck(LocalAllocation allocation) {
    Instant longAgo = Instant.now().minus(PATIENCE);
    return allocation.status().phase().isTerminal()
        && allocation.activities().stream()
            .anyMatch(call -> call.hasFailed() && call.began().isBefore(longAgo));
  }
}
