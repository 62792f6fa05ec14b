package dev.davit.api.driver;

import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.Signal;
import dev.davit.api.data.Data;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A driver that only builds a command line. A {@link ProcessLauncher} runs it, and gives it
 * isolation, logs, signals, commands inside the task, usage and recovery. Publish it as a {@link
 * Driver}.
 *
 * <p>Its tasks run on through a swap of this driver or of the launcher, and neither asks anything
 * of the subclass. It is unavailable whenever the launcher is.
 */
@ConsumerType
public abstract class CommandDriver implements Driver {
  private static final Duration WHILE_MISSING = Duration.ofSeconds(2);

  private final String name;
  private final Isolation isolation;
  private volatile @Nullable ProcessLauncher launcher;

  protected CommandDriver(String name, Isolation isolation) {
    this.name = name;
    this.isolation = isolation;
  }

  /**
   * Reads the settings and looks at the machine. It is part of {@link #start}, so it holds up the
   * agent's boot, and should be quick.
   *
   * @return node attributes, to which {@code driver.NAME} is added
   * @throws PluginException to say why no new task can start. Those that run go on
   */
  protected Map<String, String> prepare(PluginContext context) throws Exception {
    return Map.of();
  }

  /**
   * Asked before each start of a task, on a platform thread, and for several tasks at once. It may
   * block, has no deadline, and is cancelled by interruption.
   */
  protected abstract Program program(Launch launch) throws Exception;

  @Override
  public final String name() {
    return name;
  }

  @Override
  public final Set<Capability> capabilities() {
    return isolation.capabilities();
  }

  @Override
  public final void start(PluginContext context) throws Exception {
    launcher = context.extension(ProcessLauncher.class, isolation.launcher());
    Map<String, String> attributes;
    try {
      attributes = new HashMap<>(prepare(context));
    } catch (PluginException refusal) {
      context.reportUnavailable(String.valueOf(refusal.getMessage()));
      return;
    }
    attributes.put("driver." + name, "1");
    report(context, attributes, "");
    context.spawn("follow the launcher", () -> followLauncher(context, attributes));
  }

  private void followLauncher(PluginContext context, Map<String, String> attributes)
      throws Exception {
    String refusal = "";
    while (true) {
      try {
        refusal = launcher().awaitRefusal(refusal);
        report(context, attributes, refusal);
      } catch (PluginException missing) {
        if (!refusal.equals(missing.getMessage())) {
          refusal = String.valueOf(missing.getMessage());
          report(context, attributes, refusal);
        }
        Thread.sleep(WHILE_MISSING);
      }
    }
  }

  private void report(PluginContext context, Map<String, String> attributes, String refusal) {
    if (refusal.isEmpty()) {
      context.reportAttributes(attributes);
      context.reportAvailable();
    } else {
      context.reportUnavailable("its tasks run under " + isolation.launcher() + ": " + refusal);
      context.reportAttributes(Map.of());
    }
  }

  @Override
  public final Data launch(Launch launch) throws Exception {
    return launcher().launch(new ProgramLaunch(launch, program(launch)));
  }

  @Override
  public final Optional<Data> recover(Attempt attempt) throws Exception {
    return launcher().recover(attempt);
  }

  @Override
  public final Exit await(Attempt attempt) throws Exception {
    return launcher().await(attempt);
  }

  @Override
  public final void stop(Attempt attempt, Signal signal, Duration timeout) throws Exception {
    launcher().stop(attempt, signal, timeout);
  }

  @Override
  public final void destroy(Attempt attempt) throws Exception {
    launcher().destroy(attempt);
  }

  @Override
  public final void signal(Attempt attempt, Signal signal) throws Exception {
    launcher().signal(attempt, signal);
  }

  @Override
  public final Execution exec(Attempt attempt, Command command) throws Exception {
    return launcher().exec(attempt, command);
  }

  @Override
  public final Usage usage(Attempt attempt) throws Exception {
    return launcher().usage(attempt);
  }

  private ProcessLauncher launcher() {
    return Objects.requireNonNull(launcher, "the driver is not started");
  }
}
