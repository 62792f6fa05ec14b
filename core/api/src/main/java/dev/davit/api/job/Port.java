package dev.davit.api.job;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;

/** A {@code port} block: a request for a port. A {@linkplain View plain value}. */
public final class Port extends View {
  public Port(Data data) {
    super(data);
  }

  public String name() {
    return data().text("name");
  }

  /** The host port asked for; zero to have one chosen. */
  public int staticPort() {
    return (int) data().number("static");
  }

  /** The port inside the task's network; zero or -1 for the same as the host's. */
  public int to() {
    return (int) data().number("to");
  }

  public String hostNetwork() {
    return data().text("host_network");
  }
}
