package dev.davit.foreground;

import dev.davit.api.EventTypes;
import dev.davit.api.files.LogReader;
import dev.davit.api.job.Job;
import dev.davit.api.job.Task;
import dev.davit.config.Foreground.Screen;
import dev.davit.lifecycle.LocalAllocation;
import dev.davit.lifecycle.LocalNode;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationStatus;
import dev.davit.store.Change;
import dev.davit.store.JobKey;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import dev.davit.store.TaskEvent;
import dev.davit.store.TaskStatus;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Shows a job's events and its tasks' output, in the order in which they happened. */
final class Narrator {
  private final Job job;
  private final LocalNode node;
  private final Screen screen;
  private final Map<String, FollowedTask> tasks = new LinkedHashMap<>();
  private final Set<String> announced = new HashSet<>();
  private final ByteBuffer buffer = ByteBuffer.allocate(64 * 1024);

  Narrator(Job job, LocalNode node, Screen screen) {
    this.job = job;
    this.node = node;
    this.screen = screen;
  }

  private record News(FollowedTask task, TaskEvent event) {}

  void tell(Change change) throws IOException {
    State state = change.state();
    List<News> news = new ArrayList<>();
    for (String id : change.keys(Table.STATUSES)) {
      Optional<Stored<AllocationStatus>> status = state.get(Table.STATUSES, id);
      Optional<Stored<AllocationRecord>> allocation = state.get(Table.ALLOCATIONS, id);
      if (status.isPresent() && allocation.isPresent()) {
        status
            .get()
            .value()
            .tasks()
            .forEach(
                (name, task) -> news.addAll(follow(allocation.get().value(), name).news(task)));
      }
    }
    news.sort(Comparator.comparing(item -> item.event().time()));
    for (News item : news) {
      if (Set.of(EventTypes.TERMINATED, EventTypes.KILLED).contains(item.event().type())) {
        item.task().showRest();
      }
      screen.event(item.task().label + ": " + Labels.event(item.event()));
    }
    for (String id : change.keys(Table.ALLOCATIONS)) {
      state.get(Table.ALLOCATIONS, id).ifPresent(allocation -> tellReschedule(allocation.value()));
    }
    tellQueued(state);
  }

  private FollowedTask follow(AllocationRecord allocation, String task) {
    return tasks.computeIfAbsent(
        allocation.id() + "/" + task, _ -> new FollowedTask(allocation, task));
  }

  private void tellReschedule(AllocationRecord allocation) {
    Instant due = allocation.lineage().rescheduleAt();
    if (due != null && announced.add(allocation.id())) {
      long seconds = Math.ceilDiv(Duration.between(Instant.now(), due).toMillis(), 1000);
      screen.event(
          "%s failed; waiting %ds to reschedule it, as its reschedule policy asks"
              .formatted(allocation.name(), Math.max(seconds, 0)));
    }
  }

  private void tellQueued(State state) {
    if (Verdict.unplaceable(job, state).isEmpty()) {
      state
          .unplaced(JobKey.of(job))
          .forEach(
              (group, unplaced) -> {
                if (announced.add("group " + group)) {
                  screen.event(
                      "waiting for running tasks to make room for "
                          + Verdict.describe(group, unplaced));
                }
              });
    }
  }

  /** Shows some of what each task has written, and answers whether there was anything. */
  boolean showOutput() throws IOException {
    boolean shown = false;
    for (FollowedTask task : tasks.values()) {
      if (task.running) {
        for (LogStream stream : task.streams()) {
          shown |= stream.showSome(buffer);
        }
      }
    }
    return shown;
  }

  /** Shows all that is left, once every task has ended. */
  void finish() throws IOException {
    for (FollowedTask task : tasks.values()) {
      task.showRest();
    }
  }

  private final class FollowedTask {
    private final AllocationRecord allocation;
    private final String name;
    private final String label;
    private List<LogStream> streams = List.of();
    private long eventsSeen;
    private boolean running;

    FollowedTask(AllocationRecord allocation, String name) {
      this.allocation = allocation;
      this.name = name;
      this.label = Labels.task(job, allocation, name);
    }

    List<News> news(TaskStatus status) {
      List<TaskEvent> events = status.events();
      int fresh = Math.clamp(status.eventCount() - eventsSeen, 0, events.size());
      eventsSeen = status.eventCount();
      running = status.phase() == TaskStatus.Phase.RUNNING;
      return events.subList(events.size() - fresh, events.size()).stream()
          .map(event -> new News(this, event))
          .toList();
    }

    void showRest() throws IOException {
      for (LogStream stream : streams()) {
        stream.showRest(buffer);
      }
    }

    /** None until the task's logs have been set up. */
    List<LogStream> streams() {
      if (streams.isEmpty()) {
        node.allocation(allocation.id()).ifPresent(this::openStreams);
      }
      return streams;
    }

    private void openStreams(LocalAllocation local) {
      Task task = job.group(allocation.group()).flatMap(group -> group.task(name)).orElseThrow();
      String prefix = Labels.hasOneTask(job) ? "" : label;
      local
          .logs(name)
          .ifPresent(
              target ->
                  streams =
                      List.of(
                          new LogStream(
                              local.directory(),
                              target,
                              LogReader.STDOUT,
                              task,
                              screen.output(prefix, false)),
                          new LogStream(
                              local.directory(),
                              target,
                              LogReader.STDERR,
                              task,
                              screen.output(prefix, true))));
    }
  }
}
