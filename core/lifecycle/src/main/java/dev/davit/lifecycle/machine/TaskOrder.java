package dev.davit.lifecycle.machine;

import dev.davit.api.EventTypes;
import dev.davit.api.job.Task;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Which of a group's tasks may start, which must stop, and why. */
record TaskOrder(List<Task> tasks, Function<String, TaskState> states) {
  boolean mayStart(Task task) {
    return switch (task.lifecycle()) {
      case Task.PRESTART -> true;
      case Task.POSTSTART -> having("").allMatch(main -> state(main).history().started() != null);
      case Task.POSTSTOP -> false;
      default -> having(Task.PRESTART).allMatch(this::hasPreparedTheWay);
    };
  }

  private boolean hasPreparedTheWay(Task prestart) {
    TaskState state = state(prestart);
    if (prestart.isSidecar()) {
      return state.running() && !Objects.requireNonNull(state.run()).rebooted();
    }
    return state.finished() && !state.history().failed();
  }

  /** The event that explains why the remaining tasks have to stop, if they do. */
  Optional<Input.Note> reasonToStop() {
    List<Task> ended = tasks.stream().filter(task -> state(task).finished()).toList();
    for (Task task : ended) {
      if (state(task).history().failed()) {
        String message = "Task \"" + task.name() + "\" has failed";
        Map<String, String> details = Map.of("failed_sibling", task.name());
        return Optional.of(new Input.Note(EventTypes.SIBLING_FAILED, message, details));
      }
    }
    if (ended.stream().anyMatch(Task::isLeader)) {
      return Optional.of(new Input.Note(EventTypes.LEADER_DEAD, "The leader has ended", Map.of()));
    }
    if (!ended.isEmpty() && remaining().stream().allMatch(Task::isSidecar)) {
      return Optional.of(
          new Input.Note(EventTypes.MAIN_TASKS_DEAD, "The main tasks have ended", Map.of()));
    }
    return Optional.empty();
  }

  /** The unfinished tasks, but for the poststop ones. */
  List<Task> remaining() {
    return tasks.stream()
        .filter(task -> !task.lifecycle().equals(Task.POSTSTOP) && !state(task).finished())
        .toList();
  }

  /** The leader goes first and sidecars last, so that a log shipper sees the others out. */
  List<Task> nextToKill() {
    List<Task> remaining = remaining();
    int first = remaining.stream().mapToInt(TaskOrder::killRank).min().orElse(0);
    return remaining.stream().filter(task -> killRank(task) == first).toList();
  }

  private static int killRank(Task task) {
    if (task.isLeader()) {
      return 0;
    }
    return task.isSidecar() ? 2 : 1;
  }

  private Stream<Task> having(String lifecycle) {
    return tasks.stream().filter(task -> task.lifecycle().equals(lifecycle));
  }

  private TaskState state(Task task) {
    return states.apply(task.name());
  }
}
