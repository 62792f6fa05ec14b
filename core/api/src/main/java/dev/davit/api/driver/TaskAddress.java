package dev.davit.api.driver;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.util.OptionalInt;

/**
 * Where a task with a network of its own is reached, as with {@code address_mode = "driver"}. A
 * {@linkplain View plain value}.
 */
public final class TaskAddress extends View {
  public TaskAddress(Data data) {
    super(data);
  }

  public static TaskAddress of(String ip) {
    return new TaskAddress(Data.EMPTY.with("ip", ip));
  }

  /** Says on which port the task itself listens for a port label. */
  public TaskAddress withPort(String label, int port) {
    return new TaskAddress(data().with("ports", data().block("ports").with(label, port)));
  }

  /** Other machines can reach it, so {@code address_mode = "auto"} prefers it to the host's. */
  public TaskAddress advertised() {
    return new TaskAddress(data().with("advertised", true));
  }

  public String ip() {
    return data().text("ip");
  }

  /** Empty unless the driver maps this label itself. */
  public OptionalInt port(String label) {
    Data ports = data().block("ports");
    return ports.has(label) ? OptionalInt.of((int) ports.number(label)) : OptionalInt.empty();
  }

  public boolean isAdvertised() {
    return data().flag("advertised");
  }
}
