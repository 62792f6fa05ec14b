package dev.davit.lifecycle.runner;

import dev.davit.api.files.Directory;
import dev.davit.api.job.Task;
import dev.davit.lifecycle.LocalAllocation;
import dev.davit.lifecycle.journal.AllocationJournal;
import dev.davit.lifecycle.journal.Ledger;
import dev.davit.lifecycle.machine.AllocationMachine;
import dev.davit.lifecycle.machine.AllocationState;
import dev.davit.lifecycle.machine.Assignment;
import dev.davit.lifecycle.machine.Input;
import dev.davit.lifecycle.machine.TaskState;
import dev.davit.lifecycle.machine.Work;
import dev.davit.lifecycle.plugins.Futures;
import dev.davit.lifecycle.plugins.PluginHost;
import dev.davit.monitor.LogFields;
import dev.davit.store.AllocationStatus;
import dev.davit.store.TaskStatus;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one owner of an allocation's state. Everything else posts inputs and reads snapshots. */
public final class AllocationRunner {
  private record Report(long sequence, AllocationStatus status) {}

  private final Surroundings around;
  private final AllocationJournal journal;
  private final Directory directory;
  private final LogFields logFields;
  private final Mailbox mailbox;
  private final Workers workers;
  private final AllocationScope own;
  private final Map<String, TaskScope> tasks = new LinkedHashMap<>();
  private final CompletableFuture<Void> removed = new CompletableFuture<>();
  private final AtomicReference<@Nullable Report> durableReport = new AtomicReference<>();
  private volatile Assignment assignment;
  private volatile AllocationState state;
  private volatile boolean leaving;

  // Only the mailbox touches these.
  private boolean unsaved;
  private boolean confirmed;
  private boolean closed;
  private long reports;
  private List<?> reported = List.of();

  public AllocationRunner(AllocationJournal.Entry entry, Surroundings around) {
    this.around = around;
    this.assignment = entry.assignment();
    this.state = entry.state();
    this.journal = new AllocationJournal(around.journal(), assignment.id());
    this.directory = Directory.of(around.allocationsDirectory().resolve(assignment.id()));
    this.logFields =
        new LogFields(assignment.job().namespace(), assignment.job().id(), assignment.id(), "", "");
    this.mailbox = new Mailbox(logFields, this::afterBatch);
    this.workers = new Workers(mailbox, logFields, this::apply);
    Function<String, Ledger> ledger = scope -> entry.ledgers().getOrDefault(scope, Ledger.EMPTY);
    this.own = new AllocationScope(this, ledger.apply(Work.ALLOCATION));
    for (Task task : assignment.group().tasks()) {
      tasks.put(task.name(), new TaskScope(this, task, ledger.apply(task.name())));
    }
  }

  /** A runner for an allocation that is new to the node. It does nothing before its first input. */
  public static AllocationRunner of(Assignment assignment, Surroundings around) {
    AllocationState state =
        AllocationState.received(assignment, around.bootId(), around.clock().instant());
    AllocationRunner runner =
        new AllocationRunner(new AllocationJournal.Entry(assignment, state, Map.of()), around);
    runner.journal.together(
        () -> {
          runner.journal.put(assignment);
          runner.journal.put(state);
        });
    return runner;
  }

  public void post(Input input) {
    post(Work.ALLOCATION, input);
  }

  void post(String scope, Input input) {
    mailbox.post(() -> apply(scope, input));
  }

  /**
   * The store's present word on this allocation. Until the first, running tasks are watched but
   * none is started, since it may no longer be wanted.
   */
  public void confirm(Assignment latest, Optional<Input> request) {
    mailbox.post(
        () -> {
          confirmed = true;
          if (latest.jobVersion() != assignment.jobVersion()
              || latest.isCanary() != assignment.isCanary()) {
            assignment = latest;
            apply(Work.ALLOCATION, new Input.Changed());
            journal.together(
                () -> {
                  journal.put(latest);
                  journal.put(state);
                });
          }
          request.ifPresent(input -> apply(Work.ALLOCATION, input));
        });
  }

  /** Stops its tasks and removes all of it from the node. */
  public void remove() {
    leaving = true;
    mailbox.post(
        () -> {
          // Its poststop tasks may still run.
          confirmed = true;
          apply(Work.ALLOCATION, new Input.Remove());
        });
  }

  public boolean isLeaving() {
    return leaving;
  }

  /** Stops working, and leaves the tasks as they are. */
  public void close() {
    mailbox.post(() -> closed = true);
  }

  private void apply(String scope, Input input) {
    AllocationState next =
        AllocationMachine.next(state, scope, input, assignment, around.clock().instant());
    unsaved |= !next.equals(state);
    tasks
        .values()
        .forEach(
            task ->
                task.changed(state.task(task.name()).history(), next.task(task.name()).history()));
    state = next;
  }

  private void afterBatch() {
    AllocationState now = state;
    if (closed) {
      workers.reconcile(Set.of(), _ -> Optional.empty());
      return;
    }
    if (now.phase() == AllocationState.Phase.GONE) {
      leave();
      return;
    }
    if (unsaved) {
      journal.put(now);
      unsaved = false;
    }
    CompletableFuture<?> durable = now.isOnCourse() ? journal.flushSoon() : journal.flush();
    tasks.values().forEach(task -> task.observe(now));
    workers.reconcile(wanted(now), work -> perform(work, now, durable));
    report(now, durable);
  }

  private Set<Work> wanted(AllocationState now) {
    Set<Work> wanted = now.work();
    wanted.removeIf(work -> !confirmed && work.kind() == Work.Kind.PREPARE);
    return wanted;
  }

  private Optional<Input> perform(Work work, AllocationState now, CompletableFuture<?> durable)
      throws InterruptedException {
    if (work.followsJournal()) {
      Futures.await(durable);
    }
    return work.scope().equals(Work.ALLOCATION)
        ? own.perform(work, now)
        : task(work.scope()).perform(work, now.task(work.scope()));
  }

  /** The store hears only what the journal holds, so a crash never takes back what was told. */
  private void report(AllocationState now, CompletableFuture<?> durable) {
    List<?> visible =
        List.of(
            now.tasks().values().stream().map(task -> task.status(List.of())).toList(),
            now.reached(AllocationState.Phase.OWING),
            now.reached(AllocationState.Phase.DONE),
            now.health().troubles(),
            Optional.ofNullable(now.health().verdict()));
    if (visible.equals(reported)) {
      return;
    }
    reported = visible;
    Report report = new Report(++reports, statusOf(now));
    var _ =
        durable.thenRun(
            () -> {
              durableReport.updateAndGet(
                  old -> old == null || old.sequence() < report.sequence() ? report : old);
              around.listener().statusChanged(this);
            });
  }

  private void leave() {
    closed = true;
    journal.erase(scopes().map(Scope::name).toList());
    var _ =
        journal
            .flush()
            .thenRun(
                () -> {
                  around.listener().removed(this);
                  removed.complete(null);
                });
  }

  AllocationStatus statusOf(AllocationState now) {
    Map<String, TaskStatus> statuses = new LinkedHashMap<>();
    Instant modified = Instant.EPOCH;
    for (TaskScope task : tasks.values()) {
      List<TaskStatus.Timing> timings =
          Stream.concat(own.ledger().timings().stream(), task.ledger().timings().stream()).toList();
      TaskStatus status = now.task(task.name()).status(timings);
      statuses.put(task.name(), status);
      Instant last =
          Objects.requireNonNullElse(status.finished(), status.events().getLast().time());
      modified = last.isAfter(modified) ? last : modified;
    }
    AllocationStatus.Phase phase = now.status();
    String description =
        switch (phase) {
          case PENDING, UNKNOWN, LOST -> "No task is running";
          case RUNNING -> "Tasks are running";
          case COMPLETE -> "Every task has ended";
          case FAILED -> "A task has failed";
        };
    return new AllocationStatus(
        id(),
        phase,
        description,
        Collections.unmodifiableMap(statuses),
        modified,
        now.health().verdict(),
        List.copyOf(now.health().troubles().values()),
        now.teardown(),
        null);
  }

  /** The latest status that would survive a crash. */
  public Optional<AllocationStatus> durableStatus() {
    return Optional.ofNullable(durableReport.get()).map(Report::status);
  }

  public String id() {
    return assignment.id();
  }

  public LocalAllocation controls() {
    return new AllocationControls(this);
  }

  public boolean hasAttempt(String attemptId) {
    for (TaskState task : state.tasks().values()) {
      TaskState.Run run = task.run();
      if (run != null && run.attemptId().equals(attemptId)) {
        return true;
      }
    }
    return false;
  }

  public void addUsersOf(String plugin, List<PluginHost.User> users) {
    own.userOf(plugin).ifPresent(users::add);
    for (TaskScope task : tasks.values()) {
      task.userOf(plugin).ifPresent(users::add);
    }
  }

  Stream<Scope<?>> scopes() {
    return Stream.concat(Stream.of(own), tasks.values().stream());
  }

  AllocationScope own() {
    return own;
  }

  TaskScope task(String name) {
    return Objects.requireNonNull(tasks.get(name), name);
  }

  Assignment assignment() {
    return assignment;
  }

  AllocationState state() {
    return state;
  }

  LogFields logFields() {
    return logFields;
  }

  Surroundings around() {
    return around;
  }

  AllocationJournal journal() {
    return journal;
  }

  Directory directory() {
    return directory;
  }

  CompletableFuture<Void> removed() {
    return removed.copy();
  }
}
