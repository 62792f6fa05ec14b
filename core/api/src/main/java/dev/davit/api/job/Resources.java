package dev.davit.api.job;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.util.List;

/** A task's {@code resources} block. A {@linkplain View plain value}. */
public final class Resources extends View {
  public Resources(Data data) {
    super(data);
  }

  public long cpuMhz() {
    return data().number("cpu");
  }

  public int cores() {
    return (int) data().number("cores");
  }

  public long memoryMb() {
    return data().number("memory");
  }

  /** Zero if it may not exceed {@link #memoryMb}. */
  public long memoryMaxMb() {
    return data().number("memory_max");
  }

  /** The older way to ask for ports, per task rather than per group. */
  public List<Network> networks() {
    return Network.in(data());
  }
}
