package dev.davit.scheduler.plan;

import static dev.davit.scheduler.Samples.group;
import static dev.davit.scheduler.Samples.key;
import static dev.davit.scheduler.Samples.retryingAfter;
import static dev.davit.scheduler.Samples.service;
import static dev.davit.scheduler.Samples.update;
import static dev.davit.scheduler.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.job.Job;
import dev.davit.scheduler.Scheduler.Scaling;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationRecord.Desired;
import dev.davit.store.AllocationStatus.Phase;
import dev.davit.store.Deployment;
import dev.davit.store.Deployment.Status;
import dev.davit.store.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DeploymentsTest {
  private final World world = World.withOneNode();

  /** Each amount of memory makes a version that replaces the allocations of the others. */
  private static Job web(int count, int memory, Object... update) {
    return service(
        "web",
        group("g", count, memory)
            .with("update", update(update))
            .with("reschedule", retryingAfter(Duration.ofSeconds(30))));
  }

  private void deploy(Job job) {
    world.register(job);
    world.thrive("web");
    assertThat(world.deployment("web").status()).isEqualTo(Status.SUCCESSFUL);
  }

  private AllocationRecord newest() {
    return world.all("web").getLast();
  }

  private String id() {
    return world.deployment("web").id();
  }

  @Test
  void theFirstVersionIsPlacedAtOnceAndIsStableWhenAllIsHealthy() {
    Plan plan = world.apply(world.submit(web(3, 10)));
    assertThat(plan.evaluation().orElseThrow().deploymentId()).isEqualTo(id());
    assertThat(world.running("web")).containsExactly("0v0", "1v0", "2v0");
    assertThat(world.latest("web").stable()).isFalse();

    world.thrive("web");
    assertThat(world.deployment("web").groups().get("g").tally())
        .isEqualTo(new Deployment.Tally(3, 3, 3, 0, List.of()));
    assertThat(world.latest("web").stable()).isTrue();
  }

  @Test
  void aRollingUpdateWaitsForHealth() {
    deploy(web(3, 10));
    world.register(web(3, 20, "max_parallel", 2));
    assertThat(world.running("web")).containsExactly("2v0");
    world.obey("web");
    assertThat(world.running("web")).containsExactly("0v1", "1v1", "2v0");

    world.judge(newest(), Phase.RUNNING, true);
    world.settle("web");
    world.obey("web");
    assertThat(world.running("web")).containsExactly("0v1", "1v1", "2v1");
    assertThat(world.deployment("web").status()).isEqualTo(Status.RUNNING);
    world.thrive("web");
    assertThat(world.deployment("web").status()).isEqualTo(Status.SUCCESSFUL);
  }

  @Test
  void anUpdateInPlaceIsJudgedAfresh() {
    deploy(web(2, 10));
    world.register(with(web(2, 10), "priority", 70));
    assertThat(world.all("web")).hasSize(2);
    assertThat(world.running("web")).containsExactly("0v1", "1v1");
    assertThat(world.deployment("web").groups().get("g").tally().healthy()).isZero();
  }

  @Test
  void withoutMaxParallelAllIsReplacedAtOnce() {
    world.register(web(2, 10, "max_parallel", 0));
    world.register(web(2, 20, "max_parallel", 0));
    assertThat(world.running("web")).isEmpty();
    assertThat(world.state().all(Table.DEPLOYMENTS)).isEmpty();
  }

  @Test
  void aVersionThatCannotBePlacedLeavesTheOldOneRunning() {
    deploy(web(2, 400));
    world.register(web(2, 700));
    assertThat(world.running("web")).containsExactly("0v0", "1v0");
    assertThat(world.reasons("web")).singleElement().asString().contains("700 MB of memory");

    world.register(web(2, 500));
    assertThat(world.running("web"))
        .as("it fits in the room of the one that it replaces")
        .containsExactly("1v0");
    assertThat(world.reasons("web")).isEmpty();
  }

  @Test
  void canariesRunBesideTheOldUntilTheyArePromoted() {
    deploy(web(3, 10));
    world.register(web(4, 20, "canary", 1));
    assertThat(world.running("web")).containsExactly("0v0", "0v1c", "1v0", "2v0");
    assertThatThrownBy(() -> world.planner().deployments().promote(id(), Set.of()))
        .hasMessageContaining("only 0 of the 1 canaries");

    world.thrive("web");
    world.pass(Duration.ofDays(1));
    world.settle("web");
    assertThat(world.running("web")).containsExactly("0v0", "0v1c", "1v0", "2v0");

    world.ask(planner -> planner.deployments().promote(id(), Set.of()));
    assertThat(world.running("web")).containsExactly("0v1", "1v0", "2v0", "3v1");
    for (int round = 0; round < 4; round++) {
      world.obey("web");
      world.thrive("web");
    }
    assertThat(world.running("web")).containsExactly("0v1", "1v1", "2v1", "3v1");
    assertThat(world.deployment("web").status()).isEqualTo(Status.SUCCESSFUL);
    assertThat(world.deployment("web").groups().get("g").tally().canaries()).hasSize(1);
  }

  @Test
  void healthyCanariesPromoteThemselvesAndThoseBeyondTheCountStop() {
    deploy(web(1, 10));
    world.register(web(1, 20, "canary", 2, "auto_promote", true));
    assertThat(world.running("web")).containsExactly("0v0", "0v1c", "1v1c");
    world.thrive("web");
    assertThat(world.running("web")).containsExactly("0v1");
    assertThat(world.deployment("web").status()).isEqualTo(Status.SUCCESSFUL);
  }

  @Test
  void whileCanariesAreTriedAFailureIsReplacedByItsOwnVersion() {
    deploy(web(1, 10));
    AllocationRecord old = newest();
    world.register(web(1, 20, "canary", 1));
    world.report(old, Phase.FAILED);
    world.pass(Duration.ofSeconds(30));
    world.settle("web");
    assertThat(world.running("web")).containsExactly("0v0", "0v1c");
  }

  @Test
  void aNewerVersionCancelsTheDeploymentAndItsCanaries() {
    deploy(web(1, 10));
    world.register(web(1, 20, "canary", 1));
    String first = id();
    world.register(web(1, 30, "canary", 1));
    world.obey("web");
    assertThat(world.state().get(Table.DEPLOYMENTS, first).orElseThrow().value().status())
        .isEqualTo(Status.CANCELLED);
    assertThat(world.running("web")).containsExactly("0v0", "0v2c");
    world.stop("web");
    assertThat(world.deployment("web").status()).isEqualTo(Status.CANCELLED);
  }

  @Test
  void anUnhealthyCanaryRevertsTheJobAndLeavesTheOldAlone() {
    Job good = web(1, 10);
    deploy(good);
    String old = newest().id();
    world.register(web(1, 20, "canary", 1, "auto_revert", true, "progress_deadline", 0));
    String failing = id();
    world.judge(newest(), Phase.RUNNING, false);
    world.settle("web");

    assertThat(world.state().get(Table.DEPLOYMENTS, failing).orElseThrow().value().description())
        .endsWith("rolling back to job version 0");
    assertThat(world.latest("web").job()).isEqualTo(good);
    assertThat(world.running("web")).containsExactly("0v2");
    assertThat(world.live("web", Desired.RUN).getFirst().id()).isEqualTo(old);
  }

  @Test
  void failuresAreRescheduledUntilTheProgressDeadline() {
    deploy(web(2, 10));
    world.register(web(2, 20));
    world.obey("web");
    Instant deadline = world.now.plusSeconds(600);
    world.judge(newest(), Phase.FAILED, false);
    world.pass(Duration.ofSeconds(30));
    assertThat(world.settle("web").wakeAt()).contains(deadline);
    assertThat(world.running("web")).containsExactly("0v1", "1v0");

    world.judge(newest(), Phase.FAILED, false);
    world.now = deadline;
    world.settle("web");
    assertThat(world.deployment("web").status()).isEqualTo(Status.FAILED);
    assertThat(world.running("web")).containsExactly("1v0");

    world.ask(planner -> planner.jobs().evaluate(key("web"), true));
    assertThat(world.running("web")).containsExactly("0v1", "1v0");
  }

  @Test
  void theTimeWithoutASchedulerDoesNotCountAgainstADeployment() {
    world.register(web(1, 10));
    world.pass(Duration.ofDays(1));
    world.upSince = world.now;
    assertThat(world.settle("web").wakeAt()).contains(world.now.plusSeconds(600));
    assertThat(world.deployment("web").status()).isEqualTo(Status.RUNNING);
  }

  @Test
  void aRevertThatFailsIsNotRevertedAgain() {
    deploy(web(1, 10, "auto_revert", true));
    world.register(web(1, 20, "auto_revert", true));
    world.ask(planner -> planner.deployments().fail(id()));
    world.ask(planner -> planner.deployments().fail(id()));
    assertThat(world.head("web").version()).isEqualTo(2);
    assertThatThrownBy(() -> world.planner().deployments().fail(id()))
        .hasMessage("the deployment has ended: failed");
  }

  @Test
  void aPausedDeploymentNeitherMovesNorTimesOut() {
    deploy(web(2, 10));
    world.register(web(2, 20));
    world.ask(planner -> planner.deployments().pause(id(), true));
    world.obey("web");
    world.thrive("web");
    world.pass(Duration.ofDays(1));
    world.settle("web");
    assertThat(world.running("web")).containsExactly("0v1", "1v0");

    world.ask(planner -> planner.deployments().pause(id(), false));
    assertThat(world.deployment("web").status()).isEqualTo(Status.RUNNING);
    assertThat(world.running("web")).containsExactly("0v1");
  }

  @Test
  void aUserCanGiveTheVerdict() {
    world.register(web(1, 10));
    world.ask(planner -> planner.deployments().setHealth(id(), Map.of(newest().id(), true)));
    assertThat(world.deployment("web").status()).isEqualTo(Status.SUCCESSFUL);

    world.register(web(2, 10));
    world.ask(planner -> planner.deployments().setHealth(id(), Map.of(newest().id(), false)));
    assertThat(world.deployment("web").status()).isEqualTo(Status.FAILED);
  }

  @Test
  void aJobIsNotScaledInMidDeployment() {
    world.register(web(1, 10));
    assertThatThrownBy(() -> world.planner().jobs().scale(key("web"), Scaling.to("g", 2)))
        .hasMessageContaining("active deployment");
  }

  @Test
  void aDeploymentLargerThanOneWriteCompletes() {
    deploy(web(300, 1));
    world.register(web(300, 2, "canary", 150, "auto_promote", true, "max_parallel", 200));
    assertThat(world.live("web")).hasSize(450);
    for (int round = 0; round < 2; round++) {
      world.thrive("web");
      world.obey("web");
    }
    assertThat(world.deployment("web").status()).isEqualTo(Status.SUCCESSFUL);
    assertThat(world.running("web")).hasSize(300).allMatch(one -> one.endsWith("v1"));
  }
}
