package dev.davit.scheduler.run;

import dev.davit.api.cluster.Placement;
import dev.davit.api.cluster.PlacementFilter;
import dev.davit.scheduler.plan.Filters;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Calls the published placement filters, so that one which fails holds up only its own jobs. */
final class FilterServices implements Filters {
  private static final Logger LOG = LoggerFactory.getLogger(FilterServices.class);

  /** After a call that hung, the store's writes are left in peace for this many deadlines. */
  private static final int REST = 15;

  private final Duration deadline;

  /** Each with the {@link System#nanoTime} from which it may be asked. */
  private final Map<PlacementFilter, Long> filters = new ConcurrentHashMap<>();

  FilterServices(Duration deadline) {
    this.deadline = deadline;
  }

  void add(PlacementFilter filter) {
    filters.put(filter, System.nanoTime());
  }

  void remove(PlacementFilter filter) {
    filters.remove(filter);
  }

  @Override
  public Optional<Map<String, String>> ask(String hook, Placement placement) {
    return filters.entrySet().stream()
        .filter(entry -> System.nanoTime() - entry.getValue() >= 0)
        .flatMap(entry -> ask(entry.getKey(), hook, placement).stream())
        .findFirst();
  }

  private Optional<Map<String, String>> ask(
      PlacementFilter filter, String hook, Placement placement) {
    FutureTask<Optional<Map<String, String>>> call =
        new FutureTask<>(
            () ->
                filter.name().equals(hook)
                    ? Optional.of(Map.copyOf(filter.refusals(placement)))
                    : Optional.empty());
    Thread.ofPlatform().name("placement-filter").daemon().start(call);
    try {
      return call.get(deadline.toNanos(), TimeUnit.NANOSECONDS);
    } catch (ExecutionException failure) {
      LOG.debug("The placement filter of {} failed: {}", hook, failure.getMessage());
    } catch (TimeoutException _) {
      LOG.warn("The placement filter {} gave no answer in time", filter.getClass().getName());
      filters.replace(filter, System.nanoTime() + REST * deadline.toNanos());
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    call.cancel(true);
    return Optional.empty();
  }
}
