package dev.davit.jobspec.check;

import dev.davit.jobspec.codec.Durations;
import dev.davit.jobspec.codec.Node;
import java.time.Duration;
import java.util.List;

/** The rules for restarting, rescheduling, updating and scaling. */
final class PolicyRules {
  private static final long SHORTEST_DELAY = Duration.ofSeconds(5).toNanos();
  private static final long SHORTEST_INTERVAL = Duration.ofSeconds(15).toNanos();
  private static final List<String> DELAY_FUNCTIONS =
      List.of("constant", "exponential", "fibonacci");

  private PolicyRules() {}

  static void group(Node group, Report report) {
    restart(group.block("restart"), report);
    group.blocks("reschedule").forEach(policy -> reschedule(policy, report));
    for (Node update : group.blocks("update")) {
      shorter(update, "update.", "min_healthy_time", "healthy_deadline", report);
      shorter(update, "update.", "healthy_deadline", "progress_deadline", report);
      report.errorIf(
          update.flag("auto_promote") && update.number("canary") == 0,
          update,
          "auto_promote",
          "update.auto_promote needs a canary.");
    }
    for (Node migrate : group.blocks("migrate")) {
      shorter(migrate, "migrate.", "min_healthy_time", "healthy_deadline", report);
    }
    for (Node block : group.blocks("disconnect")) {
      report.errorIf(
          block.number("lost_after") > 0 && block.number("stop_on_client_after") > 0,
          block,
          "stop_on_client_after",
          "disconnect can have lost_after or stop_on_client_after, but not both.");
    }
    for (Node scaling : group.blocks("scaling")) {
      long count = group.number("count");
      report.errorIf(
          count < scaling.number("min") || count > scaling.number("max"),
          scaling,
          "max",
          "The count of " + count + " must lie between scaling.min and scaling.max.");
    }
  }

  static void task(Node group, Node task, Report report) {
    long deadline = group.block("update").number("progress_deadline");
    if (deadline > 0 && task.number("kill_timeout") > deadline) {
      report.error(
          task,
          "kill_timeout",
          "kill_timeout cannot be longer than update.progress_deadline, which is "
              + Durations.print(deadline)
              + ".");
    }
  }

  /** For groups only: Nomad takes any numbers in a task's block, and real files rely on that. */
  private static void restart(Node restart, Report report) {
    if (restart.number("interval") < SHORTEST_DELAY) {
      report.error(restart, "interval", "restart.interval must be at least 5s.");
      return;
    }
    long attempts = restart.number("attempts");
    report.errorIf(
        attempts == 0 && restart.text("mode").equals("delay"),
        restart,
        "attempts",
        "With 0 attempts, restart.mode must be \"fail\".");
    fits(restart, "restart", (double) attempts * restart.number("delay"), report);
  }

  private static void reschedule(Node policy, Report report) {
    long attempts = policy.number("attempts");
    if (attempts <= 0 && !policy.flag("unlimited")) {
      return;
    }
    FieldRules.oneOf(policy, "reschedule.", "delay_function", DELAY_FUNCTIONS, report);
    report.errorIf(
        policy.text("delay_function").isEmpty(),
        policy,
        "delay_function",
        "reschedule.delay_function must be set.");
    long delay = policy.number("delay");
    boolean grows = !policy.text("delay_function").equals("constant");
    boolean cappedTooLow = grows && policy.number("max_delay") < delay;
    report.errorIf(
        delay < SHORTEST_DELAY, policy, "delay", "reschedule.delay must be at least 5s.");
    report.errorIf(
        cappedTooLow,
        policy,
        "max_delay",
        "reschedule.max_delay cannot be less than delay, which is " + Durations.print(delay) + ".");
    if (policy.flag("unlimited")) {
      report.errorIf(
          attempts > 0 && !policy.isDoubtful("unlimited"),
          policy,
          "attempts",
          "reschedule cannot have attempts and be unlimited. Write unlimited = false or attempts = 0.");
    } else if (policy.number("interval") < SHORTEST_INTERVAL) {
      report.error(policy, "interval", "reschedule.interval must be at least 15s.");
    } else if (delay >= SHORTEST_DELAY && !cappedTooLow) {
      fits(policy, "reschedule", grows ? timeToGrow(policy) : (double) attempts * delay, report);
    }
  }

  /**
   * The interval that Nomad asks for: the last delay under the cap, and the cap for each later one.
   */
  private static double timeToGrow(Node policy) {
    boolean doubles = policy.text("delay_function").equals("exponential");
    double cap = (double) policy.number("max_delay");
    double delay = (double) policy.number("delay");
    double previous = 0;
    long left = policy.number("attempts") - 1;
    while (left > 0 && delay + (doubles ? delay : previous) <= cap) {
      double next = delay + (doubles ? delay : previous);
      previous = delay;
      delay = next;
      left--;
    }
    return delay + left * cap;
  }

  private static void fits(Node policy, String kind, double nanos, Report report) {
    if (nanos > (double) policy.number("interval")
        && !policy.isDoubtful("interval")
        && !policy.isDoubtful("delay")) {
      report.error(
          policy,
          "attempts",
          "%d attempts need a %s.interval of at least %s, but it is %s."
              .formatted(
                  policy.number("attempts"),
                  kind,
                  Durations.print((long) nanos),
                  Durations.print(policy.number("interval"))));
    }
  }

  private static void shorter(Node block, String prefix, String key, String limit, Report report) {
    if (block.number(limit) > 0
        && block.number(key) >= block.number(limit)
        && !block.isDoubtful(limit)) {
      report.error(
          block,
          key,
          prefix
              + key
              + " must be shorter than "
              + limit
              + ", which is "
              + Durations.print(block.number(limit))
              + ".");
    }
  }
}
