package dev.davit.api.job;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A {@code task} block: one unit of work for a driver. A {@linkplain View plain value}. */
public final class Task extends View {
  public static final String PRESTART = "prestart";
  public static final String POSTSTART = "poststart";
  public static final String POSTSTOP = "poststop";

  public Task(Data data) {
    super(data);
  }

  public String name() {
    return data().text("name");
  }

  public String driver() {
    return data().text("driver");
  }

  /** The driver's block as written. A block nested in it is a list of blocks. */
  public Data config() {
    return data().block("config");
  }

  /** The user to run as; empty for the driver's default. */
  public String user() {
    return data().text("user");
  }

  public Map<String, String> env() {
    return data().textMap("env");
  }

  public Map<String, String> meta() {
    return data().textMap("meta");
  }

  public List<Constraint> constraints() {
    return Constraint.in(data());
  }

  public Resources resources() {
    return new Resources(data().block("resources"));
  }

  public RestartPolicy restart() {
    return new RestartPolicy(data().block("restart"));
  }

  /** {@link #PRESTART}, {@link #POSTSTART}, {@link #POSTSTOP}, or empty for a main task. */
  public String lifecycle() {
    return data().block("lifecycle").text("hook");
  }

  public boolean isSidecar() {
    return data().block("lifecycle").flag("sidecar");
  }

  public boolean isLeader() {
    return data().flag("leader");
  }

  /** The name of the signal that asks it to stop; empty for the driver's default. */
  public String killSignal() {
    return data().text("kill_signal");
  }

  public Duration killTimeout() {
    return data().duration("kill_timeout");
  }

  public Duration shutdownDelay() {
    return data().duration("shutdown_delay");
  }

  /**
   * The body of its {@code hook "NAME"} block, or of its {@code davit.hook.NAME.*} meta keys, as
   * written. A hook reads its own through {@link dev.davit.api.hook.HookContext#config}.
   */
  public Optional<Data> hookConfig(String hook) {
    return HookBlocks.config(data(), hook);
  }
}
