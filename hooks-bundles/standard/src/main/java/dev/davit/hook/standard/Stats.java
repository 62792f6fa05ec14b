package dev.davit.hook.standard;

import dev.davit.api.PluginContext;
import dev.davit.api.driver.Usage;
import dev.davit.api.hook.Stage;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Turns the driver's CPU counters into rates, over the time since someone last asked. */
@Component(service = TaskHookFactory.class)
public final class Stats implements TaskHookFactory {
  /** Counters advance in ticks, so a rate over less than this would be mostly noise. */
  private static final Duration SHORTEST_WINDOW = Duration.ofSeconds(1);

  private volatile @Nullable PluginContext node;

  @Override
  public String name() {
    return "stats";
  }

  @Override
  public Stage stage() {
    return Stage.RUN;
  }

  @Override
  public void start(PluginContext context) {
    node = context;
  }

  @Override
  public TaskHook create(TaskContext context) {
    return new Rates(Objects.requireNonNull(node, "stats has not been started"));
  }

  private record Sample(Instant time, Usage usage) {}

  /** The sample that rates are measured from, and the one that will take its place. */
  private record Window(Sample start, Sample next) {
    Window advancedTo(Sample now) {
      boolean due = Duration.between(next.time(), now.time()).compareTo(SHORTEST_WINDOW) >= 0;
      return due || now.time().isBefore(next.time()) ? new Window(next, now) : this;
    }
  }

  private static final class Rates implements TaskHook {
    private final PluginContext node;
    private @Nullable Window window;

    Rates(PluginContext node) {
      this.node = node;
    }

    @Override
    public void poststart() {
      Sample zero = new Sample(node.clock().instant(), Usage.NONE);
      window = new Window(zero, zero);
    }

    @Override
    public Usage measure(Usage usage) {
      Sample now = new Sample(node.clock().instant(), usage);
      // After a swap there is nothing to compare with yet, so the first answer has no rates.
      window = window == null ? new Window(now, now) : window.advancedTo(now);
      long nanos = Duration.between(window.start().time(), now.time()).toNanos();
      if (nanos <= 0) {
        return usage;
      }
      Usage before = window.start().usage();
      Map<String, Usage> earlier = before.processes();
      Map<String, Usage> processes = new LinkedHashMap<>(usage.processes());
      processes.replaceAll(
          (pid, process) -> withRates(process, earlier.getOrDefault(pid, Usage.NONE), nanos));
      return withRates(usage, before, nanos).withProcesses(processes);
    }

    private Usage withRates(Usage now, Usage before, long nanos) {
      if (!now.measured().contains(Usage.USER_NANOS)) {
        return now;
      }
      double user = percent(now, before, Usage.USER_NANOS, nanos);
      double system = percent(now, before, Usage.SYSTEM_NANOS, nanos);
      Usage rated =
          now.with(Usage.USER_PERCENT, user)
              .with(Usage.SYSTEM_PERCENT, system)
              .with(Usage.CPU_PERCENT, user + system);
      String megahertz = node.node().attributes().get("cpu.frequency");
      return megahertz == null
          ? rated
          : rated.with(Usage.CPU_MHZ, (user + system) / 100 * Double.parseDouble(megahertz));
    }

    private static double percent(Usage now, Usage before, String counter, long nanos) {
      return Math.max(now.get(counter) - before.get(counter), 0) * 100 / nanos;
    }
  }
}
