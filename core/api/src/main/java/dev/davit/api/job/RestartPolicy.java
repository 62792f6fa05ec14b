package dev.davit.api.job;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.time.Duration;

/**
 * A {@code restart} block: how often a task is started again on its node. A {@linkplain View plain
 * value}.
 */
public final class RestartPolicy extends View {
  public RestartPolicy(Data data) {
    super(data);
  }

  public int attempts() {
    return (int) data().number("attempts");
  }

  public Duration interval() {
    return data().duration("interval");
  }

  public Duration delay() {
    return data().duration("delay");
  }

  /** Whether the task fails when its attempts are used up, rather than waiting out the interval. */
  public boolean failsWhenExhausted() {
    return data().text("mode").equals("fail");
  }
}
