package dev.davit.lifecycle.journal;

import dev.davit.api.hook.Contribution;
import dev.davit.lifecycle.machine.Saved;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the node remembers for one hook of one task or allocation.
 *
 * @param beforeTrial the state to go back to if the version that is on trial is refused
 * @param preparedIn the boot in which prestart or prerun last succeeded; empty if never
 * @param ended whether stop or postrun has succeeded
 */
public record HookRecord(
    Saved state,
    @Nullable Saved beforeTrial,
    Contribution given,
    String preparedIn,
    boolean ended) {
  public static final HookRecord NEW =
      new HookRecord(Saved.NOTHING, null, Contribution.NONE, "", false);

  public HookRecord saving(Saved next, boolean onTrial) {
    Saved fallback = onTrial ? Objects.requireNonNullElse(beforeTrial, state) : null;
    return new HookRecord(next, fallback, given, preparedIn, ended);
  }

  public HookRecord afterTrial(boolean passed) {
    return saving(passed || beforeTrial == null ? state : beforeTrial, false);
  }

  public HookRecord prepared(Contribution contribution, String bootId) {
    return new HookRecord(state, beforeTrial, contribution, bootId, ended);
  }

  public HookRecord afterEnd() {
    return new HookRecord(state, beforeTrial, given, preparedIn, true);
  }

  public boolean skipsPrestart(String bootId) {
    return given.isDoneForGood() || (given.isDoneUntilReboot() && preparedIn.equals(bootId));
  }
}
