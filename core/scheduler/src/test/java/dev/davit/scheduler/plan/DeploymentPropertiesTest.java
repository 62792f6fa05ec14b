package dev.davit.scheduler.plan;

import static dev.davit.scheduler.Samples.group;
import static dev.davit.scheduler.Samples.job;
import static dev.davit.scheduler.Samples.key;
import static dev.davit.scheduler.Samples.node;
import static dev.davit.scheduler.Samples.retryingAfter;
import static dev.davit.scheduler.Samples.service;
import static dev.davit.scheduler.Samples.update;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.data.Data;
import dev.davit.api.job.Job;
import dev.davit.scheduler.RejectedException;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationRecord.Desired;
import dev.davit.store.AllocationStatus.Phase;
import dev.davit.store.Deployment;
import dev.davit.store.Table;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random histories of updates, verdicts and requests. */
class DeploymentPropertiesTest {
  private static final String ID = "web";

  @Property(seed = "2", tries = 150)
  void whateverHasHappenedAGoodVersionRollsOut(@ForAll long seed) {
    Random random = new Random(seed);
    World world = World.withOneNode();
    world.asksLeader = seed % 2 == 0;
    world.put(Table.NODES, node("n2", "r2"));
    world.put(Table.NODES, node("n3", "r2"));
    boolean system = random.nextInt(4) == 0;
    world.register(anyVersion(system, 10, random));
    for (int step = 0; step < 50; step++) {
      try {
        act(world, system, random);
      } catch (RejectedException _) {
        continue;
      }
      world.settle(ID);
      assertThat(world.planner().reconcile(key(ID)).isEmpty()).as("planning again").isTrue();
      assertThat(world.live(ID, Desired.RUN))
          .extracting(one -> system ? one.nodeId() : one.index() + "/" + one.rollout().canary())
          .doesNotHaveDuplicates();
      assertThat(world.state().deploymentsOf(key(ID)))
          .filteredOn(one -> one.value().status().isActive())
          .hasSizeLessThan(2);
      assertThat(world.all(ID))
          .allMatch(one -> world.state().get(Table.JOB_VERSIONS, one.jobVersionKey()).isPresent());
    }

    int count = system ? 1 : 3;
    world.register(
        job(
            ID,
            system ? Job.SYSTEM : Job.SERVICE,
            group("g", count, 99)
                .with("update", update("canary", random.nextInt(3), "auto_promote", true))));
    for (int round = 0; round < 8; round++) {
      world.obey(ID);
      world.thrive(ID);
    }
    assertThat(world.deployment(ID).status()).isEqualTo(Deployment.Status.SUCCESSFUL);
    assertThat(world.live(ID))
        .hasSize(3)
        .allMatch(one -> one.jobVersion() == world.head(ID).version() && !one.rollout().canary());
  }

  @Property(seed = "3", tries = 60)
  void aRollingUpdateNeverTakesDownMoreThanMaxParallel(@ForAll long seed) {
    Random random = new Random(seed);
    World world = World.withOneNode();
    int count = 1 + random.nextInt(8);
    int parallel = 1 + random.nextInt(3);
    Data update =
        update("max_parallel", parallel, "canary", random.nextInt(3), "auto_promote", true);
    world.register(service(ID, group("g", count, 10).with("update", update)));
    world.thrive(ID);
    world.register(service(ID, group("g", count, 20).with("update", update)));
    for (int step = 0; world.deployment(ID).status().isActive(); step++) {
      assertThat(step).isLessThan(2000);
      assertThat(world.live(ID, Desired.RUN))
          .filteredOn(one -> world.state().healthOf(one).isPresent())
          .hasSizeGreaterThanOrEqualTo(Math.max(0, count - parallel));
      AllocationRecord one = pick(world.live(ID), random);
      if (one.desired() == Desired.STOP) {
        world.report(one, Phase.COMPLETE);
      } else {
        world.judge(one, Phase.RUNNING, true);
      }
      world.settle(ID);
    }
    assertThat(world.deployment(ID).status()).isEqualTo(Deployment.Status.SUCCESSFUL);
  }

  private static void act(World world, boolean system, Random random) {
    String deployment =
        world.state().job(key(ID)).map(head -> head.value().deploymentId()).orElse("");
    List<AllocationRecord> live = world.live(ID);
    switch (random.nextInt(14)) {
      case 0, 1 -> world.register(anyVersion(system, 10 + random.nextInt(3), random));
      case 2, 3 -> world.obey(ID);
      case 4, 5 -> world.thrive(ID);
      case 6 ->
          live.stream()
              .filter(_ -> random.nextInt(3) == 0)
              .forEach(
                  one ->
                      world.judge(one, random.nextBoolean() ? Phase.FAILED : Phase.RUNNING, false));
      case 7 -> world.pass(Duration.ofSeconds(random.nextInt(500)));
      case 8 -> world.ask(planner -> planner.deployments().promote(deployment, Set.of()));
      case 9 -> world.ask(planner -> planner.deployments().fail(deployment));
      case 10 ->
          world.ask(planner -> planner.deployments().pause(deployment, random.nextBoolean()));
      case 11 ->
          world.ask(
              planner ->
                  planner.jobs().stopAllocation(live.isEmpty() ? "" : pick(live, random).id()));
      case 12 -> world.ask(planner -> planner.collectGarbage(key(ID)));
      default ->
          world.ask(
              planner ->
                  random.nextBoolean()
                      ? planner.jobs().stop(key(ID))
                      : planner.jobs().evaluate(key(ID), true));
    }
  }

  private static Job anyVersion(boolean system, int memory, Random random) {
    Data update =
        update(
            "max_parallel",
            random.nextInt(3),
            "canary",
            random.nextInt(3) * (system ? 40 : 1),
            "auto_promote",
            random.nextBoolean(),
            "auto_revert",
            random.nextBoolean(),
            "progress_deadline",
            Duration.ofMinutes(random.nextInt(2) * 10L));
    return job(
        ID,
        system ? Job.SYSTEM : Job.SERVICE,
        group("g", system ? 1 : random.nextInt(5), memory)
            .with("update", update)
            .with("reschedule", retryingAfter(Duration.ofSeconds(30))));
  }

  private static <T> T pick(List<T> items, Random random) {
    return items.get(random.nextInt(items.size()));
  }
}
