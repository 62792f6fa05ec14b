package dev.davit.scheduler.plan;

import static dev.davit.scheduler.Samples.data;
import static dev.davit.scheduler.Samples.group;
import static dev.davit.scheduler.Samples.job;
import static dev.davit.scheduler.Samples.service;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.data.Data;
import dev.davit.api.job.Job;
import dev.davit.scheduler.Samples;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationRecord.Cause;
import dev.davit.store.AllocationRecord.Desired;
import dev.davit.store.AllocationStatus;
import dev.davit.store.AllocationStatus.Phase;
import dev.davit.store.JobRecord;
import dev.davit.store.NodeState.Status;
import dev.davit.store.Table;
import dev.davit.store.TaskStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LostNodesTest {
  private static final Duration HOUR = Duration.ofHours(1);

  private final World world = World.withOneNode();
  private AllocationRecord original;

  private static Data patient(Object... more) {
    return group("g", 1, 1).with("disconnect", data(more).with("lost_after", HOUR));
  }

  /** Runs a job on n1, adds n2, and takes n1 down. */
  private void lose(Job job) {
    world.register(job);
    world.start(job.id());
    original = world.live(job.id()).getFirst();
    world.put(Table.NODES, Samples.node("n2", "r2"));
    mark("n1", Status.DOWN);
  }

  private void mark(String node, Status status) {
    world.pass(Duration.ofSeconds(1));
    world.put(Table.NODE_STATES, world.state().stateOf(node).with(status, world.now));
    world.settleAll();
  }

  private void report(AllocationRecord allocation, Phase phase, Instant started) {
    TaskStatus task =
        new TaskStatus(
            TaskStatus.Phase.RUNNING, false, 0, started, null, null, List.of(), 0, List.of());
    world.put(
        Table.STATUSES,
        new AllocationStatus(allocation.id(), phase, "", Map.of("t", task), world.now)
            .answering(world.current(allocation)));
    world.settleAll();
  }

  private void comeBack(Phase phase) {
    mark("n1", Status.READY);
    report(original, phase, original.created());
  }

  private AllocationRecord successorOf(AllocationRecord allocation) {
    String id = world.current(allocation).lineage().nextId();
    return world.state().get(Table.ALLOCATIONS, id).orElseThrow().value();
  }

  private Phase phase() {
    return world.state().phaseOf(original.id());
  }

  @Test
  void anAllocationIsLostAndReplacedAtOnceAndStoppedIfItComesBack() {
    lose(service("web", group("g", 1, 1)));

    assertThat(phase()).isEqualTo(Phase.LOST);
    assertThat(world.current(original).lineage().cause()).isEqualTo(Cause.LOST_NODE);
    assertThat(successorOf(original).lineage().previousId()).isEqualTo(original.id());
    comeBack(Phase.RUNNING);
    assertThat(world.current(original).desired()).isEqualTo(Desired.STOP);
    assertThat(world.nodes("web")).containsExactly("n2");
  }

  @Test
  void oneThatWasStoppingNoLongerHoldsUpItsReplacement() {
    world.register(service("web", group("g", 1, 1)));
    world.register(service("web", group("g", 1, 2)));
    world.put(Table.NODES, Samples.node("n2", "r2"));

    mark("n1", Status.DOWN);

    assertThat(world.running("web")).containsExactly("0v1");
  }

  @Test
  void aSystemJobStartsAgainOnAReturningNodeOnceTheLostOneHasEnded() {
    lose(job("logs", Job.SYSTEM, group("g", 1, 1)));
    assertThat(world.reasons("logs")).isEmpty();

    comeBack(Phase.RUNNING);
    assertThat(world.nodes("logs")).containsExactly("n2");
    report(original, Phase.COMPLETE, world.now);
    assertThat(world.nodes("logs")).containsExactly("n1", "n2");
  }

  @Test
  void aSystemJobThatWaitsCarriesOn() {
    lose(job("logs", Job.SYSTEM, patient()));
    assertThat(phase()).isEqualTo(Phase.UNKNOWN);

    comeBack(Phase.RUNNING);

    assertThat(phase()).isEqualTo(Phase.RUNNING);
    assertThat(world.all("logs")).hasSize(2);
  }

  @Test
  void theOlderAttributeKeepsItUnknownUntilItsTimeIsUp() {
    lose(service("web", group("g", 1, 1).with("max_client_disconnect", HOUR)));
    assertThat(phase()).isEqualTo(Phase.UNKNOWN);
    assertThat(world.nodes("web")).containsExactly("n1", "n2");
    assertThat(world.settle("web").wakeAt()).contains(world.now.plus(HOUR));

    world.pass(HOUR);
    world.settleAll();

    assertThat(phase()).isEqualTo(Phase.LOST);
    assertThat(world.live("web")).containsExactly(successorOf(original));
  }

  @ParameterizedTest
  @CsvSource({
    "keep_original,    PENDING, false, n1",
    "keep_replacement, RUNNING, false, n2",
    "best_score,       RUNNING, false, n1",
    "best_score,       PENDING, false, n2",
    "longest_running,  RUNNING, false, n1",
    "longest_running,  RUNNING, true,  n2",
    "keep_original,    FAILED,  false, n2"
  })
  void oneOfTheTwoStays(String reconcile, Phase returning, boolean restarted, String node) {
    lose(service("web", patient("reconcile", reconcile)));
    report(successorOf(original), Phase.RUNNING, world.now);

    mark("n1", Status.READY);
    assertThat(world.nodes("web")).as("before the node has reported").containsExactly("n1", "n2");
    report(original, returning, restarted ? world.now : original.created());
    world.obey("web");

    assertThat(world.nodes("web")).containsExactly(node);
    assertThat(world.all("web")).hasSize(2);
  }

  @Test
  void theBestScoreIsThatOfTheAffinities() {
    Data affinity = Samples.constraint("${meta.rack}", "=", "r2").with("weight", 50);
    lose(service("web", patient().with("affinity", List.of(affinity))));
    report(successorOf(original), Phase.RUNNING, world.now);

    comeBack(Phase.RUNNING);

    assertThat(world.nodes("web")).containsExactly("n2");
  }

  @Test
  void anOriginalOfAnOutdatedVersionGoes() {
    lose(service("web", patient("reconcile", "keep_original")));
    Data changed = patient("reconcile", "keep_original").with("meta", Map.of("v", "2"));
    world.register(service("web", changed));
    world.obey("web");

    comeBack(Phase.RUNNING);

    assertThat(world.running("web")).containsExactly("0v1");
  }

  @Test
  void anOriginalOutlivesAFailedReplacementAndIsRescheduledInItsTurn() {
    lose(
        service(
            "web",
            patient("reconcile", "keep_replacement")
                .with("reschedule", Samples.retryingAfter(HOUR))));
    report(successorOf(original), Phase.FAILED, world.now);

    comeBack(Phase.RUNNING);
    world.pass(HOUR);
    world.settleAll();
    assertThat(world.live("web")).map(AllocationRecord::id).containsExactly(original.id());

    world.end("web", Phase.FAILED);
    world.pass(HOUR);
    world.settleAll();
    assertThat(world.live("web"))
        .map(it -> it.lineage().previousId())
        .containsExactly(original.id());
  }

  @Test
  void twoThatComeBackLeaveOne() {
    lose(service("web", patient("reconcile", "keep_original")));
    AllocationRecord second = successorOf(original);
    world.put(Table.NODES, Samples.node("n3", "r3"));
    mark("n2", Status.DOWN);
    assertThat(world.nodes("web")).containsExactly("n1", "n2", "n3");

    comeBack(Phase.RUNNING);
    mark("n2", Status.READY);
    report(second, Phase.RUNNING, world.now);
    world.obey("web");

    assertThat(world.live("web")).hasSize(1);
  }

  @Test
  void batchWorkThatFinishedMeanwhileIsNotRunAgain() {
    world.register(job("sum", Job.BATCH, patient()));
    original = world.live("sum").getFirst();
    mark("n1", Status.DOWN);

    comeBack(Phase.COMPLETE);

    assertThat(world.all("sum")).hasSize(1);
    assertThat(world.head("sum").status()).isEqualTo(JobRecord.Status.DEAD);
  }

  @Test
  void whatMustNotBeReplacedWaitsForAnOperatorThroughAnyChange() {
    lose(service("web", patient("replace", false)));
    world.pass(HOUR.multipliedBy(100));
    world.register(service("web", patient("replace", false).with("meta", Map.of("v", "2"))));
    assertThat(world.nodes("web")).containsExactly("n1");
    assertThat(phase()).isEqualTo(Phase.UNKNOWN);
    assertThatThrownBy(() -> world.planner().nodes().purge("n1")).hasMessageContaining("come back");

    world.ask(planner -> planner.jobs().stopAllocation(original.id()));

    assertThat(world.nodes("web")).containsExactly("n2");
    world.apply(world.planner().nodes().purge("n1"));
    assertThat(world.state().all(Table.NODES)).hasSize(1);
  }

  @Test
  void aReplacementWaitsUntilTheNodeWillHaveStoppedTheOriginal() {
    Data group = group("g", 1, 1).with("shutdown_delay", Duration.ofSeconds(5));
    lose(service("web", group.with("disconnect", data("stop_on_client_after", HOUR))));

    world.pass(HOUR);
    assertThat(world.settle("web").wakeAt()).contains(world.now.plusSeconds(5));
    assertThat(world.live("web")).isEmpty();
    world.pass(Duration.ofSeconds(5));
    world.settleAll();
    assertThat(world.nodes("web")).containsExactly("n2");
  }

  @Test
  void aJobEndsAndIsPurgedWithoutItsNode() {
    lose(service("web", patient()));

    world.stop("web");
    world.obey("web");
    assertThat(phase()).isEqualTo(Phase.LOST);
    assertThat(world.head("web").status()).isEqualTo(JobRecord.Status.DEAD);
    world.purge("web");
    assertThat(world.state().all(Table.ALLOCATIONS)).isEmpty();
  }
}
