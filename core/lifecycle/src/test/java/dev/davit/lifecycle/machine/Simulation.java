package dev.davit.lifecycle.machine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.driver.Exit;
import dev.davit.store.TaskEvent;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** An allocation whose work is done by the test, one piece at a time. */
final class Simulation {
  final Assignment assignment;
  Instant now = Instant.parse("2026-01-01T00:00:00Z");
  AllocationState state;
  private int attempts;

  Simulation(Assignment assignment) {
    this.assignment = assignment;
    this.state = AllocationState.received(assignment, "boot", now);
  }

  Simulation apply(String scope, Input input) {
    state = AllocationMachine.next(state, scope, input, assignment, now);
    return this;
  }

  /** Lets all work succeed that does not wait for time or for a process. */
  Simulation settle() {
    while (true) {
      Optional<Work> next = state.work().stream().filter(Simulation::isQuick).findFirst();
      if (next.isEmpty()) {
        return this;
      }
      apply(next.get().scope(), success(next.get()));
    }
  }

  static boolean isQuick(Work work) {
    return switch (work.kind()) {
      case WATCH, STOP, KILL_NOW, SLEEP, AWAIT_DEADLINE, AWAIT_HEALTH -> false;
      default -> true;
    };
  }

  Input success(Work work) {
    if (work.scope().equals(Work.ALLOCATION)) {
      return new Input.Done(work);
    }
    return switch (work.kind()) {
      case PREPARE -> new Input.Prepared("attempt-" + ++attempts, Saved.NOTHING);
      case LAUNCH, FIND -> new Input.Launched(Saved.NOTHING);
      case WATCH -> new Input.Exited(Exit.withCode(0));
      default -> new Input.Done(work);
    };
  }

  Simulation finish(String scope, Work.Kind kind) {
    Work work = new Work(scope, kind, 0);
    assertThat(state.work()).contains(work);
    return apply(scope, success(work));
  }

  Simulation exit(String task, int code) {
    return apply(task, new Input.Exited(Exit.withCode(code))).settle();
  }

  Simulation wake(String scope) {
    now = scope.equals(Work.ALLOCATION) ? state.wakeAt() : state.task(scope).wakeAt();
    return finish(scope, Work.Kind.SLEEP).settle();
  }

  Simulation stop() {
    return apply(Work.ALLOCATION, new Input.Kill("stopped", false));
  }

  List<String> events(String task) {
    return state.task(task).history().events().stream().map(TaskEvent::type).toList();
  }

  List<String> wanting(Work.Kind kind) {
    return state.work().stream().filter(work -> work.kind() == kind).map(Work::scope).toList();
  }
}
