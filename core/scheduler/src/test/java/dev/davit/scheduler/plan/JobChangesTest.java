package dev.davit.scheduler.plan;

import static dev.davit.scheduler.Samples.constraint;
import static dev.davit.scheduler.Samples.data;
import static dev.davit.scheduler.Samples.group;
import static dev.davit.scheduler.Samples.job;
import static dev.davit.scheduler.Samples.key;
import static dev.davit.scheduler.Samples.network;
import static dev.davit.scheduler.Samples.service;
import static dev.davit.scheduler.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.davit.api.data.Data;
import dev.davit.api.job.Job;
import dev.davit.scheduler.Samples;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationRecord.Cause;
import dev.davit.store.AllocationRecord.Desired;
import dev.davit.store.AllocationStatus.Phase;
import dev.davit.store.JobRecord.Status;
import dev.davit.store.JobVersion;
import dev.davit.store.NodeRecord.Amounts;
import dev.davit.store.Table;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JobChangesTest {
  private final World world = World.withOneNode();

  @Test
  void aJobAndItsAllocationsAreOneWrite() {
    Plan plan = world.apply(world.submit(service("web", group("g", 2, 100))));

    assertThat(plan.isFinished()).isTrue();
    assertThat(world.head("web").status()).isEqualTo(Status.RUNNING);
    assertThat(world.live("web"))
        .extracting(AllocationRecord::name, AllocationRecord::neededHooks)
        .containsExactly(
            tuple("web.g[0]", Map.of("t", Set.of("logs"))),
            tuple("web.g[1]", Map.of("t", Set.of("logs"))));
  }

  @Test
  void anUnchangedJobChangesNothing() {
    world.register(service("web", group("g", 2, 100)));
    Plan plan = world.submit(service("web", group("g", 2, 100)));

    assertThat(plan.isEmpty()).isTrue();
    assertThat(plan.evaluation().orElseThrow().id()).isEqualTo(world.head("web").evaluationId());
  }

  @Test
  void aLargeJobTakesSeveralWrites() {
    world.register(service("web", group("g", 300, 1)));

    assertThat(world.live("web"))
        .extracting(AllocationRecord::index)
        .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 300).boxed().toList());
  }

  @Test
  void onlyTheChangedGroupIsReplacedAndOnlyOnceItHasEnded() {
    world.register(service("web", group("a", 1, 100), group("b", 1, 100)));
    List<AllocationRecord> before = world.live("web");
    world.register(service("web", group("a", 1, 100), group("b", 1, 200)));

    assertThat(world.live("web"))
        .containsExactly(
            before.get(0).updatedTo(world.state().latestVersion(key("web")).orElseThrow().value()),
            before.get(1).makingWay(Cause.OTHER, "its job changed"));

    world.obey("web");
    AllocationRecord replacement = world.live("web").getLast();
    assertThat(replacement.resources().memoryMb()).isEqualTo(200);
    assertThat(replacement.lineage().previousId()).isEqualTo(before.get(1).id());
  }

  @Test
  void jobMetaReachesTasksButPriorityDoesNot() {
    Job job = service("web", group("g", 1, 100));
    world.register(job);
    world.register(with(job, "priority", 70));
    assertThat(world.live("web", Desired.RUN)).hasSize(1);

    world.register(with(job, "meta", data("a", "b")));
    assertThat(world.live("web", Desired.RUN)).isEmpty();
  }

  @Test
  void aNewConstraintMovesOnlyWhatBreaksItAndOnlyIfThereIsSomewhereToGo() {
    Job job = service("web", group("g", 2, 100));
    world.register(job);
    world.register(with(job, "constraint", constraint("${meta.rack}", "=", "r1")));
    assertThat(world.live("web", Desired.RUN)).hasSize(2);

    world.register(with(job, "constraint", constraint("", "distinct_hosts", "true")));
    assertThat(world.live("web", Desired.RUN)).hasSize(2);
    assertThat(world.reasons("web"))
        .containsExactly("distinct_hosts allows no second allocation on node n1");

    world.put(Table.NODES, Samples.node("n2", "r2"));
    world.settle("web");
    assertThat(world.live("web", Desired.RUN))
        .extracting(AllocationRecord::index)
        .containsExactly(0);

    world.register(with(job, "constraint", constraint("${meta.rack}", "=", "r2")));
    world.obey("web");
    assertThat(world.live("web")).extracting(AllocationRecord::nodeId).containsExactly("n2", "n2");
  }

  @Test
  void aChangedCountAddsOrStopsTheHighestIndexes() {
    world.register(service("web", group("g", 1, 100)));
    String first = world.live("web").getFirst().id();
    world.register(service("web", group("g", 4, 100)));
    world.register(service("web", group("g", 2, 100)));

    assertThat(world.live("web", Desired.STOP))
        .extracting(AllocationRecord::index)
        .containsExactly(2, 3);
    assertThat(world.live("web", Desired.RUN))
        .hasSize(2)
        .extracting(AllocationRecord::id)
        .startsWith(first);
  }

  @Test
  void aFinishedBatchJobRunsAgainOnlyIfItChangedOrWasStopped() {
    Job job = job("once", Job.BATCH, group("g", 1, 100));
    world.register(job);
    world.end("once", Phase.COMPLETE);
    world.register(job);
    assertThat(world.all("once")).hasSize(1);
    assertThat(world.head("once").status()).isEqualTo(Status.DEAD);

    world.stop("once");
    world.register(job);
    assertThat(world.live("once")).extracting(AllocationRecord::jobVersion).containsExactly(2L);

    world.end("once", Phase.COMPLETE);
    world.register(with(job, "meta", data("run", "3")));
    assertThat(world.all("once")).hasSize(3);
  }

  @Test
  void aStoppedJobIsDeadOnceItsAllocationsHaveEnded() {
    world.register(service("web", group("g", 1, 100)));
    world.stop("web");
    assertThat(world.head("web").status()).isEqualTo(Status.RUNNING);
    assertThat(world.planner().jobs().stop(key("web")).isEmpty()).isTrue();

    world.obey("web");
    assertThat(world.head("web").status()).isEqualTo(Status.DEAD);
    assertThat(world.all("web")).hasSize(1);
  }

  @Test
  void aPurgeLeavesNothing() {
    world.register(service("web", group("g", 200, 1)));
    world.purge("web");
    assertThat(world.all("web")).isEmpty();
    world.obey("web");

    assertThat(Table.ALL)
        .filteredOn(table -> !world.state().all(table).isEmpty())
        .containsExactly(Table.NODES);
    assertThat(world.state().usageOf("n1").amounts()).isEqualTo(Amounts.NONE);
    world.register(service("web", group("g", 1, 1)));
    assertThat(world.head("web").version()).isZero();
  }

  @Test
  void aPurgedJobHoldsItsPortUntilItsTaskHasEnded() {
    Data port = network(data("name", "http", "static", 80));
    world.register(service("web", group("old", 1, 100).with("network", port)));
    AllocationRecord old = world.live("web").getFirst();
    world.purge("web");
    world.register(service("web", group("new", 1, 100).with("network", port)));

    assertThat(world.all("web")).isEmpty();
    assertThat(world.state().versionsOf(key("web"))).hasSize(1);
    assertThat(world.head("web").status()).isEqualTo(Status.PENDING);
    assertThat(world.reasons("web")).as("what is about to be freed is no obstacle").isEmpty();
    JobVersion kept =
        world.state().get(Table.JOB_VERSIONS, old.jobVersionKey()).orElseThrow().value();
    assertThat(kept.job().group("old")).isPresent();

    world.obey("web");
    assertThat(world.state().all(Table.ALLOCATIONS))
        .extracting(a -> a.value().group())
        .containsExactly("new");
    assertThat(world.state().all(Table.JOB_VERSIONS)).hasSize(1);
  }

  @Test
  void aJobWhoseIdExtendsAnothersIsLeftAlone() {
    world.register(service("web", group("g", 1, 1)));
    world.register(service("web/0", group("g", 1, 1)));
    world.purge("web");

    assertThat(world.live("web/0", Desired.RUN)).hasSize(1);
    assertThat(world.state().versionsOf(key("web/0"))).hasSize(1);
  }
}
