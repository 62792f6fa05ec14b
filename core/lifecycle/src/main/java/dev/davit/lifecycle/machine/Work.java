package dev.davit.lifecycle.machine;

/**
 * Something that a state wants done. Work follows from the state alone, so carrying on after a
 * crash is no different from carrying on after any other step.
 *
 * @param scope a task's name, or {@link #ALLOCATION}
 * @param variant differs when work of the same kind has to begin anew
 */
public record Work(String scope, Kind kind, long variant) {
  public static final String ALLOCATION = "";

  /** The kinds of work; those up to {@code WATCH} are only for tasks. */
  public enum Kind {
    LAUNCH,
    /** Learn what became of a launch that is no longer wanted. */
    FIND,
    POSTSTART,
    STOP,
    KILL_NOW,
    CLEAN_UP,
    WATCH,
    /** Prestart or prerun. */
    PREPARE,
    UPDATE,
    PREKILL,
    SLEEP,
    /** The first go at stop or postrun. */
    TEAR_DOWN,
    /** Retry what that left owed. */
    PAY_DEBTS,
    /** Give the poststop tasks of a purged job their time. */
    AWAIT_DEADLINE,
    /** Wait until time alone brings a verdict on the allocation's health. */
    AWAIT_HEALTH,
    DESTROY
  }

  /**
   * Whether the state that wants this work must be durable first. Watching and killing need not
   * wait, so that a task can still be stopped when the disk is full. Nor need destroying, which
   * makes room: the teardown before it has waited for the tasks' end to be durable.
   */
  public boolean followsJournal() {
    return switch (kind) {
      case LAUNCH, CLEAN_UP, TEAR_DOWN -> true;
      case PREPARE -> scope.equals(ALLOCATION);
      case FIND, POSTSTART, STOP, KILL_NOW, WATCH, UPDATE, PREKILL -> false;
      case SLEEP, PAY_DEBTS, AWAIT_DEADLINE, AWAIT_HEALTH, DESTROY -> false;
    };
  }
}
