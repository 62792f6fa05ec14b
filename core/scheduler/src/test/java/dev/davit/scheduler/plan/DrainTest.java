package dev.davit.scheduler.plan;

import static dev.davit.scheduler.Samples.data;
import static dev.davit.scheduler.Samples.group;
import static dev.davit.scheduler.Samples.job;
import static dev.davit.scheduler.Samples.key;
import static dev.davit.scheduler.Samples.service;
import static dev.davit.scheduler.Samples.task;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.data.Data;
import dev.davit.api.job.Job;
import dev.davit.scheduler.Samples;
import dev.davit.scheduler.Scheduler.Draining;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationRecord.Cause;
import dev.davit.store.AllocationRecord.Desired;
import dev.davit.store.AllocationStatus;
import dev.davit.store.AllocationStatus.Phase;
import dev.davit.store.AllocationStatus.Teardown;
import dev.davit.store.JobRecord;
import dev.davit.store.NodeState.Drain.Stage;
import dev.davit.store.Table;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class DrainTest {
  private static final Duration HOUR = Duration.ofHours(1);

  private final World world = World.withOneNode();

  private static Job web(int count, int maxParallel) {
    return service("web", group("g", count, 1).with("migrate", data("max_parallel", maxParallel)));
  }

  private static Job storagePlugin() {
    Data plugin = task("t", "memory", 1).with("csi_plugin", data("id", "disks"));
    return job("csi", Job.SYSTEM, group("g", 1, 1).with("task", List.of(plugin)));
  }

  /** Runs jobs on n1, and then adds n2. */
  private void run(Job... jobs) {
    for (Job job : jobs) {
      world.register(job);
      world.start(job.id());
    }
    world.put(Table.NODES, Samples.node("n2", "r1"));
    world.settleAll();
  }

  private void drain(Duration deadline, boolean ignoreSystem) {
    Draining how = new Draining(Optional.ofNullable(deadline), ignoreSystem, Map.of());
    world.apply(world.planner().nodes().drain("n1", how));
    world.settleAll();
  }

  private void end(String allocation, Teardown teardown) {
    world.put(
        Table.STATUSES,
        new AllocationStatus(
            allocation, Phase.COMPLETE, "", Map.of(), world.now, null, List.of(), teardown, null));
    world.settleAll();
  }

  private void obey(String job) {
    world.obey(job);
    world.settleAll();
  }

  private void setEligible(String node, boolean eligible) {
    world.apply(world.planner().nodes().setEligible(node, eligible));
    world.settleAll();
  }

  private Stage stage() {
    return world.state().stateOf("n1").lastDrain().stage();
  }

  @Test
  void aServiceMovesAFewAtATimeAndWaitsForEachVerdict() {
    run(web(3, 2));
    List<AllocationRecord> old = world.live("web");

    drain(HOUR, false);
    assertThat(world.nodes("web")).containsExactly("n1");
    obey("web");
    world.start("web");
    assertThat(world.nodes("web")).containsExactly("n1", "n2", "n2");
    AllocationRecord first = world.live("web").getFirst();
    assertThat(first.lineage().previousId()).isEqualTo(old.getFirst().id());
    assertThat(world.current(old.getFirst()).lineage().cause()).isEqualTo(Cause.DRAIN);

    world.judge(first, Phase.RUNNING, true);
    world.settleAll();
    assertThat(world.nodes("web")).containsExactly("n2", "n2");
    assertThat(stage()).isEqualTo(Stage.DRAINING);
    obey("web");
    assertThat(world.nodes("web")).containsExactly("n2", "n2", "n2");
    assertThat(stage()).isEqualTo(Stage.COMPLETE);
    assertThat(world.state().stateOf("n1").eligible()).isFalse();
  }

  @Test
  void withNoRoomElsewhereTheRestWaitForTheDeadline() {
    run(web(3, 1));
    setEligible("n2", false);

    drain(HOUR, false);
    obey("web");
    assertThat(world.nodes("web")).containsExactly("n1", "n1");
    assertThat(world.reasons("web"))
        .containsExactly("node n1 is draining", "node n2 is ineligible");
    assertThat(world.settle("web").wakeAt()).contains(world.now.plus(HOUR));

    world.pass(HOUR);
    world.settleAll();
    obey("web");
    assertThat(stage()).isEqualTo(Stage.COMPLETE);
    setEligible("n2", true);
    assertThat(world.nodes("web")).containsExactly("n2", "n2", "n2");
  }

  @Test
  void aForcedDrainOfMoreThanOneWriteHoldsMovesEverythingOnce() {
    run(web(300, 1));

    drain(Duration.ZERO, false);
    obey("web");

    assertThat(world.nodes("web")).hasSize(300).containsOnly("n2");
    assertThat(world.live("web")).allMatch(world.state()::isMigrant);
  }

  @Test
  void oneThatNeverStartedDoesNotHoldUpItsOwnMove() {
    world.register(web(1, 1));

    drain(null, false);

    assertThat(world.live("web", Desired.STOP)).hasSize(1);
  }

  @Test
  void batchWorkRunsToTheDeadlineAndThenOnlyAgainOnRequest() {
    run(job("sum", Job.BATCH, group("g", 1, 1)));

    drain(HOUR, false);
    assertThat(world.nodes("sum")).containsExactly("n1");
    world.pass(HOUR);
    world.settleAll();
    obey("sum");
    assertThat(world.head("sum").status()).isEqualTo(JobRecord.Status.DEAD);

    world.ask(planner -> planner.jobs().evaluate(key("sum"), true));
    assertThat(world.nodes("sum")).containsExactly("n2");
  }

  @Test
  void systemJobsStopAfterTheRestAndStoragePluginsAfterThemEvenWhenForced() {
    run(web(1, 1), job("logs", Job.SYSTEM, group("g", 1, 1)), storagePlugin());

    drain(Duration.ZERO, false);
    String stopping = world.live("web", Desired.STOP).getFirst().id();
    end(stopping, Teardown.UNDER_WAY);
    assertThat(world.nodes("logs")).containsExactly("n1", "n2");

    end(stopping, Teardown.NONE);
    assertThat(world.nodes("logs")).containsExactly("n2");
    assertThat(world.nodes("csi")).containsExactly("n1", "n2");
    obey("logs");
    obey("csi");
    assertThat(stage()).isEqualTo(Stage.COMPLETE);

    setEligible("n1", true);
    assertThat(world.nodes("logs")).containsExactly("n1", "n2");
  }

  @Test
  void untilTheDeadlineAStoragePluginOutlastsAVolumeThatFailsToUnmount() {
    Data volume = data("name", "v").with("type", "csi").with("source", "db");
    Data db = group("g", 1, 1).with("migrate", data("max_parallel", 1));
    run(
        service("db", db.with("volume", List.of(volume))),
        job("logs", Job.SYSTEM, group("g", 1, 1)),
        storagePlugin());

    drain(HOUR, false);
    end(world.live("db", Desired.STOP).getFirst().id(), Teardown.OWED);
    obey("logs");
    assertThat(world.nodes("logs")).containsExactly("n2");
    assertThat(world.nodes("csi")).containsExactly("n1", "n2");

    world.pass(HOUR);
    world.settleAll();
    assertThat(world.nodes("csi")).containsExactly("n2");
  }

  @Test
  void systemJobsCanBeLeftRunning() {
    run(job("logs", Job.SYSTEM, group("g", 1, 1)));

    drain(Duration.ZERO, true);

    assertThat(stage()).isEqualTo(Stage.COMPLETE);
    assertThat(world.nodes("logs")).containsExactly("n1", "n2");
  }

  @Test
  void aCancelledDrainMovesNoMore() {
    run(web(2, 1));
    drain(HOUR, false);
    assertThatThrownBy(() -> setEligible("n1", true)).hasMessageContaining("disable the drain");

    world.apply(world.planner().nodes().cancelDrain("n1", false, Map.of()));
    world.pass(HOUR);
    obey("web");
    world.thrive("web");

    assertThat(world.nodes("web")).containsExactly("n1", "n2");
    assertThat(stage()).isEqualTo(Stage.CANCELED);
  }

  @Test
  void aSystemJobIsRolledOutAroundAnIneligibleNode() {
    run(job("logs", Job.SYSTEM, group("g", 1, 1).with("update", Samples.update())));
    world.thrive("logs");
    setEligible("n1", false);

    world.register(job("logs", Job.SYSTEM, group("g", 1, 2).with("update", Samples.update())));
    obey("logs");
    world.thrive("logs");
    assertThat(world.running("logs")).containsExactly("0v0", "0v1");
    assertThat(world.latest("logs").stable()).isTrue();

    setEligible("n1", true);
    obey("logs");
    assertThat(world.running("logs")).containsExactly("0v1", "0v1");
  }

  @Test
  void aNewNodeGetsTheStableVersionOfASystemJobWhoseDeploymentFailed() {
    world.register(job("logs", Job.SYSTEM, group("g", 1, 1).with("update", Samples.update())));
    world.thrive("logs");
    world.register(job("logs", Job.SYSTEM, group("g", 1, 2).with("update", Samples.update())));
    obey("logs");
    world.ask(planner -> planner.deployments().fail(world.deployment("logs").id()));

    run();

    assertThat(world.running("logs")).containsExactly("0v0", "0v1");
  }

  @Test
  void aStickyDiskKeepsEvenAFailedAllocationOnItsNodeWhileThatTakesIt() {
    Data sticky =
        group("g", 1, 1)
            .with("ephemeral_disk", data("migrate", true))
            .with("migrate", data("max_parallel", 1))
            .with("reschedule", Samples.retryingAfter(Duration.ZERO));
    run(service("web", sticky));

    world.end("web", Phase.FAILED);
    assertThat(world.nodes("web")).containsExactly("n1");
    drain(HOUR, false);
    obey("web");
    assertThat(world.nodes("web")).containsExactly("n2");

    String previous = world.live("web").getFirst().lineage().previousId();
    world.apply(world.planner().collectGarbage(key("web")));
    assertThat(world.all("web")).map(AllocationRecord::id).hasSize(2).contains(previous);
    assertThat(stage()).as("while the data is fetched").isEqualTo(Stage.DRAINING);
    world.start("web");
    world.settleAll();
    assertThat(stage()).isEqualTo(Stage.COMPLETE);
  }
}
