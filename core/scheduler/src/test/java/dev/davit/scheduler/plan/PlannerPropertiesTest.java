package dev.davit.scheduler.plan;

import static dev.davit.scheduler.Samples.data;
import static dev.davit.scheduler.Samples.group;
import static dev.davit.scheduler.Samples.job;
import static dev.davit.scheduler.Samples.key;
import static dev.davit.scheduler.Samples.network;
import static dev.davit.scheduler.Samples.node;
import static dev.davit.scheduler.Samples.retryingAfter;
import static dev.davit.scheduler.Samples.task;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.AssignedPort;
import dev.davit.api.data.Data;
import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationStatus.Phase;
import dev.davit.store.JobRecord.Status;
import dev.davit.store.JobVersion;
import dev.davit.store.NodeRecord.Amounts;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import dev.davit.store.Unplaced;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random histories in which any step of a plan may be the last before a restart. */
class PlannerPropertiesTest {
  private static final List<String> JOBS = List.of("a", "b", "a/0");

  @Property(seed = "1", tries = 40)
  void nothingIsDoubledOverbookedOrLeftBehind(@ForAll long seed) {
    Random random = new Random(seed);
    World world = World.withOneNode();
    world.put(Table.NODES, node("n2", "r2"));
    for (int step = 0; step < 60; step++) {
      world.asksLeader = (seed + step) % 3 != 0;
      act(world, JOBS.get(random.nextInt(JOBS.size())), random);
      checkNodes(world);
      JOBS.forEach(
          id ->
              assertThat(world.live(id))
                  .extracting(AllocationRecord::name)
                  .doesNotHaveDuplicates());
    }
    for (String id : JOBS) {
      world.settle(id);
      // The room that some leave may let others be replaced, which then have to stop too.
      do {
        world.obey(id);
      } while (!world.live(id, AllocationRecord.Desired.STOP).isEmpty());
      checkSettled(world, id);
    }
    for (String id : JOBS) {
      world.purge(id);
      world.obey(id);
    }
    assertThat(Table.ALL)
        .filteredOn(table -> !world.state().all(table).isEmpty())
        .containsExactly(Table.NODES);
  }

  private static void act(World world, String id, Random random) {
    switch (random.nextInt(10)) {
      case 0, 1, 2 -> world.apply(world.submit(anyJob(id, random)));
      case 3 -> world.apply(world.asked().jobs().stop(key(id)));
      case 4 -> world.apply(world.asked().jobs().purge(key(id)));
      case 5, 6 ->
          world.live(id).stream()
              .filter(_ -> random.nextInt(4) > 0)
              .forEach(allocation -> world.report(allocation, Phase.values()[random.nextInt(4)]));
      case 7 -> world.now = world.now.plusSeconds(random.nextInt(10));
      case 8 ->
          world.planner().inSteps(1 + random.nextInt(3)).reconcile(key(id)).steps().stream()
              .limit(1 + random.nextInt(3))
              .forEach(world::apply);
      default -> {
        world.settle(id);
        assertThat(world.planner().reconcile(key(id)).isEmpty()).as("planning again").isTrue();
      }
    }
  }

  private static Job anyJob(String id, Random random) {
    Data many = group("many", random.nextInt(3) * 70, 1 + random.nextInt(2) * 9);
    Data few =
        group("few", random.nextInt(4), 0)
            .with("task", task("t", "cores", random.nextInt(2), "memory", 300))
            .with(
                "network",
                network(data("name", "p"), data("name", "q", "static", 20000 * random.nextInt(2))));
    return job(
        id,
        id.equals("b") ? Job.BATCH : Job.SERVICE,
        many.with("reschedule", retryingAfter(Duration.ofSeconds(5))),
        few);
  }

  private static void checkNodes(World world) {
    for (String node : List.of("n1", "n2")) {
      List<AllocationRecord> live =
          world.state().allocationsOn(node).stream()
              .map(Stored::value)
              .filter(allocation -> !world.state().phaseOf(allocation.id()).isTerminal())
              .toList();
      Amounts held =
          live.stream().map(AllocationRecord::resources).reduce(Amounts.NONE, Amounts::plus);
      assertThat(world.state().usageOf(node).amounts()).isEqualTo(held);
      assertThat(held.memoryMb()).isLessThanOrEqualTo(1000);
      assertThat(held.cpuMhz()).isLessThanOrEqualTo(3900);
      assertThat(live.stream().flatMap(a -> a.ports().stream()).map(AssignedPort::port))
          .doesNotHaveDuplicates();
      assertThat(live.stream().flatMap(a -> a.cores().getOrDefault("t", List.of()).stream()))
          .doesNotHaveDuplicates();
      assertThat(live)
          .allMatch(a -> world.state().get(Table.JOB_VERSIONS, a.jobVersionKey()).isPresent());
    }
  }

  /** Each wanted index runs, has ended under this version, or is counted as waiting. */
  private static void checkSettled(World world, String id) {
    JobVersion version = world.state().latestVersion(key(id)).map(Stored::value).orElse(null);
    if (version == null || version.stopped()) {
      assertThat(world.live(id)).isEmpty();
      return;
    }
    for (Group group : version.job().groups()) {
      Unplaced unplaced = world.state().unplaced(key(id)).get(group.name());
      long filled =
          world.all(id).stream()
              .filter(a -> a.group().equals(group.name()) && a.jobVersion() == version.version())
              .map(AllocationRecord::index)
              .distinct()
              .count();
      assertThat(filled)
          .isBetween(
              (long) group.count() - (unplaced == null ? 0 : unplaced.count()),
              (long) group.count());
    }
    assertThat(world.live(id))
        .allMatch(
            a ->
                a.jobVersion() == version.version()
                    || world.state().unplaced(key(id)).containsKey(a.group()));
    assertThat(world.head(id).status() == Status.RUNNING).isEqualTo(!world.live(id).isEmpty());
  }
}
