package dev.davit.scheduler.plan;

import static dev.davit.scheduler.Samples.data;
import static dev.davit.scheduler.Samples.group;
import static dev.davit.scheduler.Samples.job;
import static dev.davit.scheduler.Samples.key;
import static dev.davit.scheduler.Samples.retryingAfter;
import static dev.davit.scheduler.Samples.service;
import static dev.davit.scheduler.Samples.update;
import static dev.davit.scheduler.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.job.Job;
import dev.davit.store.AllocationStatus.Phase;
import dev.davit.store.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class GarbageTest {
  private final World world = World.withOneNode();

  /** Lets time pass until the planner wants to be woken. */
  private void wake(String id) {
    world.now = world.settle(id).wakeAt().orElseThrow();
    world.settle(id);
  }

  private void collect(String id) {
    world.ask(planner -> planner.collectGarbage(key(id)));
  }

  @Test
  void aFinishedBatchJobGoesWholeAfterFourHours() {
    Instant start = world.now;
    world.register(job("once", Job.BATCH, group("g", 200, 1)));
    world.end("once", Phase.COMPLETE);
    wake("once");
    assertThat(Duration.between(start, world.now)).isEqualTo(Duration.ofMinutes(245));
    assertThat(Table.ALL)
        .filteredOn(table -> !world.state().all(table).isEmpty())
        .containsExactly(Table.NODES);
  }

  @Test
  void whatIsDoneOfALiveBatchJobIsKeptSoThatItDoesNotRunAgain() {
    world.register(job("once", Job.BATCH, group("g", 2, 1)));
    world.report(world.live("once").getFirst(), Phase.COMPLETE);
    collect("once");
    assertThat(world.all("once")).hasSize(2);
    assertThat(world.live("once")).hasSize(1);
  }

  @Test
  void aServiceOrAParentGoesOnlyOnceItIsStopped() {
    world.register(service("web", group("g", 0, 1)));
    world.register(
        with(
            job("work", Job.BATCH, group("g", 1, 1)),
            "parameterized",
            data("payload", "optional")));
    for (String id : List.of("web", "work")) {
      collect(id);
      assertThat(world.state().job(key(id))).isPresent();
      world.stop(id);
      collect(id);
      assertThat(world.state().job(key(id))).isEmpty();
    }
  }

  @Test
  void whatWasReplacedGoesAfterAnHourButTheStableVersionStays() {
    world.register(service("web", group("g", 1, 1).with("update", update())));
    world.thrive("web");
    for (int memory = 2; memory <= 10; memory++) {
      world.register(
          service("web", group("g", 1, memory).with("update", update("progress_deadline", 0))));
      world.obey("web");
    }
    assertThat(world.all("web")).hasSize(10);
    wake("web");

    assertThat(world.all("web")).hasSize(1);
    assertThat(world.state().all(Table.STATUSES)).isEmpty();
    assertThat(world.state().evaluationsOf(key("web"))).hasSize(1);
    assertThat(world.state().deploymentsOf(key("web"))).hasSize(1);
    assertThat(world.state().versionsOf(key("web")))
        .extracting(one -> one.value().version())
        .containsExactly(0L, 4L, 5L, 6L, 7L, 8L, 9L);
    assertThat(world.settle("web").wakeAt()).isEmpty();
  }

  @Test
  void aCrashLoopLeavesABoundedHistory() {
    world.register(
        service("web", group("g", 10, 1).with("reschedule", retryingAfter(Duration.ZERO))));
    for (int round = 0; round < 30; round++) {
      world.end("web", Phase.FAILED);
    }
    assertThat(world.all("web")).hasSize(260);
  }

  @Test
  void aRequestNeverCollectsItsOwnJob() {
    Job job = job("once", Job.BATCH, group("g", 1, 1));
    world.register(job);
    world.end("once", Phase.COMPLETE);
    world.pass(Duration.ofHours(4));
    assertThat(world.submit(job).evaluation()).isPresent();
  }
}
