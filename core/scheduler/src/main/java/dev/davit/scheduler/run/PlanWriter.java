package dev.davit.scheduler.run;

import dev.davit.scheduler.plan.Plan;
import dev.davit.scheduler.plan.Planner;
import dev.davit.store.State;
import dev.davit.store.Store;
import dev.davit.store.Table;
import dev.davit.store.Transaction;
import dev.davit.store.Turn;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;

/** Makes plans and writes them. Each write takes a turn, so none rests on what another outdated. */
final class PlanWriter {
  private static final String TURN = "scheduler";

  /** Other jobs wait for this many writes at most. */
  private static final int MOST_STEPS = 16;

  private final Store store;
  private final Function<State, Planner> planners;

  /** Two plans that were written side by side would outdate each other. */
  private final Lock ahead = new ReentrantLock(true);

  PlanWriter(Store store, Function<State, Planner> planners) {
    this.store = store;
    this.planners = planners;
  }

  /** For the plan after this one. They grow by doubling, so that little is planned in vain. */
  static int stepsAfter(Plan unfinished) {
    return Math.clamp(2L * unfinished.steps().size(), 1, MOST_STEPS);
  }

  /** One step, whether this agent leads or not. */
  Plan writeUnfenced(Function<Planner, Plan> planning) {
    return store.write(transaction -> planIn(transaction, planning));
  }

  /** One step, as the leader. */
  Plan write(Function<Planner, Plan> planning) {
    return store.write(
        transaction -> {
          store.membership().fence(transaction);
          return planIn(transaction, planning);
        });
  }

  /**
   * As the leader, plans up to so many steps while the store's thread stays free, and writes them
   * for as long as they hold. If they cease to, it writes one fresh step and returns that plan.
   */
  Plan writeAhead(Function<Planner, Plan> planning, int mostSteps) {
    ahead.lock();
    try {
      State basis = store.state();
      Plan plan = planning.apply(planners.apply(basis).inSteps(mostSteps));
      List<Plan.Step> steps = plan.steps();
      for (int done = 0; done < steps.size(); done++) {
        if (!writeIfCurrent(steps.get(done), basis, done)) {
          return write(planning);
        }
      }
      return plan;
    } finally {
      ahead.unlock();
    }
  }

  /**
   * What nodes have reported meanwhile does not outdate a step. It might as well have come a moment
   * later, and has the job planned again.
   */
  private boolean writeIfCurrent(Plan.Step step, State basis, int ownTurns) {
    return store.write(
        transaction -> {
          store.membership().fence(transaction);
          State now = transaction.state();
          boolean current =
              Turn.taken(now, TURN) == Turn.taken(basis, TURN) + ownTurns
                  && now.revision(Table.NODES) == basis.revision(Table.NODES)
                  && now.revision(Table.NODE_STATES) == basis.revision(Table.NODE_STATES);
          if (current) {
            apply(step, transaction);
          }
          return current;
        });
  }

  private Plan planIn(Transaction transaction, Function<Planner, Plan> planning) {
    Plan plan = planning.apply(planners.apply(transaction.state()));
    plan.steps().forEach(step -> apply(step, transaction));
    return plan;
  }

  private static void apply(Plan.Step step, Transaction transaction) {
    step.applyTo(transaction);
    Turn.take(transaction, TURN);
  }
}
