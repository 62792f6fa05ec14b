package dev.davit.shell.commands;

import dev.davit.lifecycle.RefusedException;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationStatus;
import dev.davit.store.JobKey;
import dev.davit.store.JobRecord;
import dev.davit.store.JobVersion;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import dev.davit.store.TaskEvent;
import dev.davit.store.TaskStatus;
import dev.davit.store.Unplaced;
import dev.davit.why.NameException;
import dev.davit.why.Words;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.felix.service.command.Descriptor;

/** Shows what the store holds. */
public final class JobCommands {
  static final String SUBJECT = "a job or an allocation: its id, or the start of it";

  private final Agent agent;

  JobCommands(Agent agent) {
    this.agent = agent;
  }

  @Descriptor("list the jobs")
  public String jobs() {
    State state = agent.store().state();
    Columns table =
        new Columns(
            "ID", "Namespace", "Type", "Version", "Status", "Running", "Pending", "Unplaced");
    for (Stored<JobRecord> job : state.all(Table.JOBS)) {
      JobKey key = job.value().key();
      JobVersion latest = state.latestVersion(key).orElseThrow().value();
      List<AllocationStatus.Phase> phases =
          state.allocationsOf(key).stream().map(it -> state.phaseOf(it.value().id())).toList();
      table.add(
          key.id(),
          key.namespace(),
          latest.job().type(),
          job.value().shown(latest.version()),
          Words.lower(job.value().status()) + (latest.stopped() ? " (stopped)" : ""),
          Collections.frequency(phases, AllocationStatus.Phase.RUNNING),
          Collections.frequency(phases, AllocationStatus.Phase.PENDING),
          state.unplaced(key).values().stream().mapToInt(Unplaced::count).sum());
    }
    return table.toString();
  }

  @Descriptor("list the allocations")
  public String allocs() {
    State state = agent.store().state();
    return allocationTable(state, all(state));
  }

  @Descriptor("list a job's allocations")
  public String allocs(@Descriptor(SUBJECT) String name) throws NameException {
    State state = agent.store().state();
    return allocationTable(state, Agent.subject(name, state).allocations(state));
  }

  private static String allocationTable(State state, List<AllocationRecord> allocations) {
    Columns table = new Columns("ID", "Name", "Node", "Version", "Desired", "Status", "Age");
    for (AllocationRecord allocation : allocations) {
      table.add(
          Words.shortId(allocation.id()),
          allocation.name(),
          Words.shortId(allocation.nodeId()),
          shownVersion(state, allocation),
          Words.lower(allocation.desired()),
          Words.lower(state.phaseOf(allocation.id())),
          Words.between(allocation.created(), Instant.now()));
    }
    return table.toString();
  }

  private static String shownVersion(State state, AllocationRecord allocation) {
    return state
        .job(allocation.job())
        .map(job -> job.value().shown(allocation.jobVersion()))
        .filter(version -> version >= 0)
        .map(String::valueOf)
        .orElse("purged");
  }

  @Descriptor("list the tasks")
  public String tasks() {
    State state = agent.store().state();
    return taskTable(tasksOf(state, all(state)));
  }

  @Descriptor("list the tasks of a job or an allocation")
  public String tasks(@Descriptor(SUBJECT) String name) throws NameException {
    return taskTable(tasksOf(name));
  }

  private static String taskTable(List<ReportedTask> tasks) {
    Columns table = new Columns("Alloc", "Name", "Task", "State", "Restarts", "Last event");
    for (ReportedTask task : tasks) {
      TaskStatus status = task.status();
      TaskEvent last = status.events().getLast();
      table.add(
          Words.shortId(task.allocation().id()),
          task.allocation().name(),
          task.name(),
          Words.lower(status.phase()) + (status.failed() ? " (failed)" : ""),
          status.restarts(),
          last.type() + ", " + Words.between(last.time(), Instant.now()) + " ago");
    }
    return table.toString();
  }

  @Descriptor("list every task's events, oldest first")
  public String events() {
    State state = agent.store().state();
    return eventTable(tasksOf(state, all(state)));
  }

  @Descriptor("list the events of a job or an allocation")
  public String events(@Descriptor(SUBJECT) String name) throws NameException {
    return eventTable(tasksOf(name));
  }

  @Descriptor("list the events of one task")
  public String events(@Descriptor(SUBJECT) String name, @Descriptor("the task") String task)
      throws NameException, RefusedException {
    List<ReportedTask> tasks =
        tasksOf(name).stream().filter(it -> it.name().equals(String.valueOf(task))).toList();
    if (tasks.isEmpty()) {
      throw new RefusedException("\"" + name + "\" has no task \"" + task + "\"");
    }
    return eventTable(tasks);
  }

  private static String eventTable(List<ReportedTask> tasks) {
    Columns table = new Columns("Time", "Alloc", "Task", "Type", "Message");
    tasks.stream()
        .flatMap(task -> task.status().events().stream().map(event -> Map.entry(task, event)))
        .sorted(Comparator.comparing(entry -> entry.getValue().time()))
        .forEach(
            entry ->
                table.add(
                    entry.getValue().time().truncatedTo(ChronoUnit.MILLIS),
                    Words.shortId(entry.getKey().allocation().id()),
                    entry.getKey().name(),
                    entry.getValue().type(),
                    entry.getValue().message()));
    return table.toString();
  }

  @Descriptor("say what a job or an allocation waits for, or why it failed")
  public String why(@Descriptor(SUBJECT) String name) throws NameException {
    State state = agent.store().state();
    return agent.explainer().explain(Agent.subject(name, state), state).text();
  }

  private record ReportedTask(AllocationRecord allocation, String name, TaskStatus status) {}

  private List<ReportedTask> tasksOf(String name) throws NameException {
    State state = agent.store().state();
    return tasksOf(state, Agent.subject(name, state).allocations(state));
  }

  private static List<ReportedTask> tasksOf(State state, List<AllocationRecord> allocations) {
    List<ReportedTask> tasks = new ArrayList<>();
    for (AllocationRecord allocation : allocations) {
      state
          .get(Table.STATUSES, allocation.id())
          .map(status -> status.value().tasks())
          .orElse(Map.of())
          .forEach((name, status) -> tasks.add(new ReportedTask(allocation, name, status)));
    }
    return tasks;
  }

  private static List<AllocationRecord> all(State state) {
    return state.all(Table.ALLOCATIONS).stream()
        .map(Stored::value)
        .sorted(
            Comparator.comparing(AllocationRecord::created).thenComparing(AllocationRecord::name))
        .toList();
  }
}
