package dev.davit.driver.ecs;

import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Asks ECS about all awaited tasks together, on one thread that exists only while there are any.
 */
final class Poller {
  private static final Logger LOG = LoggerFactory.getLogger(Poller.class);

  private record Wait(Handle task, Predicate<Sighting> until, CompletableFuture<Sighting> result) {}

  private final Ecs ecs;
  private final PluginContext context;
  private final Duration interval;
  private final Absences absences;
  private final Set<Wait> waits = new LinkedHashSet<>();
  private boolean polling;

  Poller(Ecs ecs, PluginContext context, Settings settings) {
    this.ecs = ecs;
    this.context = context;
    this.interval = settings.pollInterval();
    this.absences = new Absences(context.clock(), settings.window());
  }

  /** Throttling only prolongs the wait. Any other error ends it, so that the user hears of it. */
  Sighting await(Handle task, Predicate<Sighting> until)
      throws PluginException, InterruptedException {
    Wait wait = new Wait(task, until, new CompletableFuture<>());
    add(wait);
    try {
      return wait.result().get();
    } catch (ExecutionException failure) {
      throw PluginException.recoverable(
          String.valueOf(failure.getCause() instanceof EcsFailure it ? it.getMessage() : failure));
    } finally {
      synchronized (this) {
        waits.remove(wait);
      }
    }
  }

  void forget(Handle task) {
    absences.forget(task.arn());
  }

  private synchronized void add(Wait wait) {
    waits.add(wait);
    if (!polling) {
      polling = true;
      context.spawn("ECS poller", this::run);
    }
  }

  private synchronized List<Wait> present() {
    polling = !waits.isEmpty();
    return List.copyOf(waits);
  }

  private void run() throws InterruptedException {
    Pauses pauses = new Pauses();
    for (List<Wait> round = present(); !round.isEmpty(); round = present()) {
      Map<String, List<Wait>> byCluster =
          round.stream().collect(Collectors.groupingBy(wait -> wait.task().cluster()));
      for (List<Wait> together : byCluster.values()) {
        for (List<Wait> batch :
            together.stream().gather(Gatherers.windowFixed(Ecs.MOST_TASKS)).toList()) {
          while (!poll(batch)) {
            if (!pauses.haveBegun()) {
              LOG.warn("ECS is throttling DescribeTasks, so news of tasks will come late");
            }
            pauses.pause();
          }
        }
      }
      pauses.reset();
      Thread.sleep(interval);
    }
  }

  /** False if it was throttled. */
  private boolean poll(List<Wait> batch) {
    List<String> arns = batch.stream().map(wait -> wait.task().arn()).distinct().toList();
    Map<String, Sighting> seen = new HashMap<>();
    try {
      ecs.describe(batch.getFirst().task().cluster(), arns)
          .forEach(task -> seen.put(task.taskArn(), new Sighting(task)));
    } catch (EcsFailure failure) {
      if (failure.kind() == EcsFailure.Kind.THROTTLED) {
        return false;
      }
      batch.forEach(wait -> wait.result().completeExceptionally(failure));
      return true;
    }
    seen.keySet().forEach(absences::forget);
    for (Wait wait : batch) {
      Sighting sighting = seen.get(wait.task().arn());
      if (sighting != null && wait.until().test(sighting)) {
        wait.result().complete(sighting);
      } else if (sighting == null && absences.isGone(wait.task().arn())) {
        wait.result().complete(Sighting.FORGOTTEN);
      }
    }
    return true;
  }
}
