package dev.davit.it.soak;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Checks that every acknowledged job is there, and that each of its tasks runs once and well. */
final class TaskAudit {
  private final Rig rig;
  private final Workload workload;
  private final Map<TaskId, TaskLog> logs = new HashMap<>();
  private final Map<TaskId, Integer> linesAfterTheFaults = new HashMap<>();
  private final Map<TaskId, Integer> restarts = new HashMap<>();
  private final Map<JobSpec, String> placed = new HashMap<>();
  private final Set<String> tokensSeen = new HashSet<>();
  private final Set<String> excusedFailures = new HashSet<>();
  private final List<Running> running = new ArrayList<>();
  private final List<String> bundles = new ArrayList<>();

  record Running(JobSpec job, TaskId id, String token) {}

  TaskAudit(Rig rig, Workload workload) {
    this.rig = rig;
    this.workload = workload;
  }

  Set<TaskId> settled() {
    return Set.copyOf(running.stream().map(Running::id).toList());
  }

  Set<String> tokensSeen() {
    return tokensSeen;
  }

  void faultsAreOver(Round round) throws Exception {
    assertThat(rig.agent().get("/v1/jobs").values())
        .map(job -> job.path("ID").asString())
        .as("the acknowledged jobs")
        .containsExactlyInAnyOrderElementsOf(workload.jobs().stream().map(JobSpec::name).toList());
    linesAfterTheFaults.clear();
  }

  List<Running> check(Round round) throws Exception {
    Violation.unless(rig.agent().command().isAlive(), "the agent has ended by itself");
    JsonNode all = rig.agent().get("/v1/allocations");
    running.clear();
    Map<JobSpec, JsonNode> current = new HashMap<>();
    for (JobSpec job : workload.jobs()) {
      JsonNode allocation = allocationOf(job, all, round);
      current.put(job, allocation);
      for (TaskId task : tasksOf(job, allocation)) {
        TaskLog log = logs.computeIfAbsent(task, _ -> new TaskLog(rig.dataDir(), task, tokensSeen));
        log.follow(round);
        linesAfterTheFaults.putIfAbsent(task, log.lines());
      }
    }
    for (JobSpec job : workload.jobs()) {
      for (TaskId task : tasksOf(job, current.get(job))) {
        checkTask(job, task, current.get(job).path("TaskStates").path(task.name()), round);
      }
    }
    checkBundles();
    Census census = Census.take();
    assertThat(census.tasks()).as("tasks with a process").hasSameElementsAs(settled());
    assertThat(census.daemons()).as("daemons").containsExactlyInAnyOrderElementsOf(settled());
    for (JobSpec job : workload.jobs()) {
      if (job.bridged() && !job.batch()) {
        checkPage(current.get(job).path("ID").asString());
      }
    }
    return running;
  }

  void endRound() {
    placed.clear();
    running.forEach(task -> placed.put(task.job(), task.id().allocation()));
    logs.keySet().retainAll(settled());
    restarts.keySet().retainAll(settled());
  }

  private static List<TaskId> tasksOf(JobSpec job, JsonNode allocation) {
    String id = allocation.path("ID").asString();
    return job.tasks().stream().map(name -> new TaskId(job.name(), id, name)).toList();
  }

  private JsonNode allocationOf(JobSpec job, JsonNode all, Round round) throws IOException {
    List<JsonNode> candidates = new ArrayList<>();
    for (JsonNode allocation : all) {
      if (allocation.path("JobID").asString().equals(job.name())) {
        String status = allocation.path("ClientStatus").asString();
        if (status.equals("failed")) {
          excuseFailure(job, allocation, round);
        } else if (job.batch() || !status.equals("complete")) {
          candidates.add(allocation);
        }
      }
    }
    assertThat(candidates).as("allocations of %s", job).hasSize(1);
    JsonNode allocation = candidates.getFirst();
    assertThat(allocation.path("ClientStatus").asString())
        .as("%s", allocation)
        .isEqualTo(job.batch() ? "complete" : "running");
    String before = placed.get(job);
    Violation.unless(
        before == null
            || before.equals(allocation.path("ID").asString())
            || excusedFailures.contains(before),
        "%s was replaced for no reason",
        job);
    return allocation;
  }

  /** What has to start without a disk or without its engine may fail, and is then rescheduled. */
  private void excuseFailure(JobSpec job, JsonNode allocation, Round round) throws IOException {
    if (excusedFailures.add(allocation.path("ID").asString())) {
      Violation.unless(
          round.has(Fault.DISK, Fault.DOCKER)
              && tasksOf(job, allocation).stream()
                  .anyMatch(task -> round.isNew(task) || round.hasEnded(task)),
          "an allocation failed for no reason: %s",
          allocation);
      rig.say("  failed to start: " + allocation.path("ID").asString());
    }
  }

  private void checkTask(JobSpec job, TaskId task, JsonNode state, Round round) {
    TaskLog log = logs.get(task);
    int restarted = state.path("Restarts").asInt();
    Violation.unless(
        restarted == restarts.getOrDefault(task, 0)
            || round.hasEnded(task)
            || (round.isNew(task) && round.has(Fault.DISK)),
        "%s was charged a restart for no reason: %s",
        task,
        state);
    restarts.put(task, restarted);
    assertThat(log.runs()).as("runs of %s: %s", task, state).isLessThanOrEqualTo(restarted + 1);
    if (job.batch()) {
      Violation.unless(
          log.last().number() == JobSpec.BATCH_LINES || log.mayDrop(round),
          "%s is complete, but its output ends at line %d: %s",
          task,
          log.last().number(),
          state);
      return;
    }
    assertThat(state.path("State").asString()).as("%s: %s", task, state).isEqualTo("running");
    assertThat(log.lines())
        .as("lines of %s: %s", task, state)
        .isGreaterThan(linesAfterTheFaults.get(task));
    assertThat(log.last().generation()).as("version of %s", task).isEqualTo(job.generation());
    assertThat(log.last().values()).as("template of %s: %s", task, state).isEqualTo(rig.values());
    running.add(new Running(job, task, log.last().token()));
  }

  /** A jar whose arrival was never acknowledged may be left, but nothing may be out of service. */
  private void checkBundles() throws Exception {
    List<String> active =
        rig.agent()
            .get("/v1/bundles")
            .valueStream()
            .filter(row -> row.path("State").asString().equals("ACTIVE"))
            .map(row -> row.path("SymbolicName").asString())
            .sorted()
            .toList();
    if (bundles.isEmpty()) {
      bundles.addAll(active);
    }
    assertThat(active).as("active bundles").isEqualTo(bundles);
  }

  private void checkPage(String allocation) throws Exception {
    int port =
        rig.agent()
            .get("/v1/allocation/" + allocation)
            .at("/AllocatedResources/Shared/Ports/0/Value")
            .asInt();
    String page;
    try (SocketChannel connection = rig.network().connect("127.0.0.1", port)) {
      connection.write(UTF_8.encode("GET / HTTP/1.0\r\n\r\n"));
      page = new String(Channels.newInputStream(connection).readAllBytes(), UTF_8);
    } catch (IOException e) {
      page = e.toString();
    }
    assertThat(page).as("the mapped port of %s", allocation).endsWith(allocation + "\n");
  }
}
