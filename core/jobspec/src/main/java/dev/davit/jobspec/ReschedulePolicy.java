package dev.davit.jobspec;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import dev.davit.api.job.Group;
import java.time.Duration;

/** A {@code reschedule} block: how often a failed allocation is replaced. */
public final class ReschedulePolicy extends View {
  public ReschedulePolicy(Data data) {
    super(data);
  }

  public static ReschedulePolicy of(Group group) {
    return new ReschedulePolicy(group.data().block("reschedule"));
  }

  public int attempts() {
    return (int) data().number("attempts");
  }

  public boolean isUnlimited() {
    return data().flag("unlimited");
  }

  public Duration interval() {
    return data().duration("interval");
  }

  public Duration delay() {
    return data().duration("delay");
  }

  /** {@code constant}, {@code exponential} or {@code fibonacci}. */
  public String delayFunction() {
    return data().text("delay_function");
  }

  public Duration maxDelay() {
    return data().duration("max_delay");
  }
}
