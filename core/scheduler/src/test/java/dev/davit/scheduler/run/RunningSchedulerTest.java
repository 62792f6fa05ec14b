package dev.davit.scheduler.run;

import static dev.davit.scheduler.Samples.constraint;
import static dev.davit.scheduler.Samples.group;
import static dev.davit.scheduler.Samples.job;
import static dev.davit.scheduler.Samples.key;
import static dev.davit.scheduler.Samples.node;
import static dev.davit.scheduler.Samples.retryingAfter;
import static dev.davit.scheduler.Samples.service;
import static dev.davit.scheduler.Samples.status;
import static dev.davit.scheduler.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.davit.api.job.Job;
import dev.davit.scheduler.Samples;
import dev.davit.scheduler.Scheduler.Receipt;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationStatus.Phase;
import dev.davit.store.Health;
import dev.davit.store.JobRecord.Status;
import dev.davit.store.Store.Subscription;
import dev.davit.store.StoreException;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import dev.davit.store.internal.MirroredStore;
import dev.davit.store.kv.KeyValueStore;
import dev.davit.store.kv.KeyValueStore.Update;
import dev.davit.store.sqlite.SqliteStore;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class RunningSchedulerTest {
  @TempDir Path folder;
  private final AtomicInteger commitsUntilFull = new AtomicInteger(Integer.MAX_VALUE);
  private SqliteStore database;
  private MirroredStore store;
  private RunningScheduler scheduler;

  @BeforeEach
  void start() {
    database = new SqliteStore(folder);
    store = new MirroredStore(new FillingDisk());
    scheduler =
        new RunningScheduler(
            store, (_, _) -> Map.of("t", Set.of("logs")), "global", InstantSource.system());
    put(Table.NODES, node("n1", "r1"));
  }

  @AfterEach
  void shutDown() {
    scheduler.close();
    store.close();
    database.close();
  }

  @Test
  void theReplyComesAfterTheLastPlacement() {
    Receipt receipt = scheduler.register(service("web", group("g", 300, 4)));

    assertThat(allocations("web")).hasSize(250).allMatch(a -> a.neededHooks().containsKey("t"));
    assertThat(receipt.evaluation().unplaced().get("g").count()).isEqualTo(50);
    assertThat(scheduler.register(service("web", group("g", 300, 4)))).isEqualTo(receipt);
  }

  @Test
  void unknownJobsAreRefused() {
    assertThat(scheduler.stop(key("absent"))).isEmpty();
    assertThat(scheduler.purge(key("absent"))).isEmpty();
    assertThatThrownBy(() -> scheduler.launch(key("absent")))
        .hasMessage("job \"absent\" not found");
  }

  @Test
  void freedRoomGoesToTheHighestPriorityEvenAfterARestart() {
    scheduler.register(service("first", group("g", 1, 1000)));
    scheduler.register(with(service("low", group("g", 1, 1000)), "priority", 10));
    scheduler.register(with(service("very-high", group("g", 1, 1000)), "priority", 90));
    scheduler.purge(key("first"));
    scheduler.close();
    end(store.state().allocationsOn("n1").getFirst().value(), Phase.COMPLETE);
    restart();

    await().until(() -> store.state().filedUnder(Table.JOB_VERSIONS, key("first")).isEmpty());
    await().until(() -> allocations("very-high").size() == 1);
    assertThat(allocations("low")).isEmpty();

    scheduler.stop(key("very-high"));
    end(allocations("very-high").getFirst(), Phase.COMPLETE);
    await().until(() -> allocations("low").size() == 1);
  }

  @Test
  void aChangedNodeWakesWaitingJobs() {
    scheduler.register(
        with(
            service("web", group("g", 1, 1)), "constraint", constraint("${meta.rack}", "=", "r2")));
    put(Table.NODES, node("n1", "r2"));

    await().until(() -> allocations("web").size() == 1);
  }

  @Test
  void failuresAreReplacedOnceEachAcrossRestarts() {
    scheduler.register(
        service("web", group("g", 1, 1).with("reschedule", retryingAfter(Duration.ofMillis(50)))));
    end(allocations("web").getLast(), Phase.FAILED);
    await().until(() -> allocations("web").size() == 2);
    end(allocations("web").getLast(), Phase.FAILED);
    restart();
    await().until(() -> allocations("web").size() == 3);
    restart();
    scheduler.stop(key("web"));

    assertThat(allocations("web"))
        .extracting(a -> a.lineage().reschedules().size())
        .containsExactly(0, 1, 2);
  }

  @Test
  void aPlacementThatWasCutShortIsFinishedWhenTheStoreIsBack() {
    commitsUntilFull.set(1);
    scheduler.register(service("web", group("g", 200, 1)));
    assertThatThrownBy(() -> scheduler.register(service("other", group("g", 1, 1))))
        .isInstanceOf(StoreException.class);
    assertThat(store.state().job(key("other"))).isEmpty();
    assertThat(allocations("web").size()).isBetween(1, 199);
    commitsUntilFull.set(Integer.MAX_VALUE);

    await().until(() -> allocations("web").size() == 200);
  }

  @Test
  void aBatchJobIsDeadOnceItsAllocationsHaveEnded() {
    scheduler.register(job("once", Job.BATCH, group("g", 50, 1)));
    allocations("once").parallelStream().forEach(allocation -> end(allocation, Phase.COMPLETE));

    await()
        .until(() -> store.state().job(key("once")).orElseThrow().value().status() == Status.DEAD);
    assertThat(allocations("once")).hasSize(50);
  }

  private void restart() {
    shutDown();
    start();
  }

  private List<AllocationRecord> allocations(String id) {
    return store.state().allocationsOf(key(id)).stream().map(Stored::value).toList();
  }

  private void end(AllocationRecord allocation, Phase phase) {
    put(Table.STATUSES, status(allocation, phase, Instant.now()));
  }

  private <T> void put(Table<T> table, T record) {
    store.write(
        transaction -> {
          transaction.put(table, record);
          return record;
        });
  }

  private final class FillingDisk implements KeyValueStore {
    @Override
    public OptionalLong commit(
        Map<String, Long> guards, Map<String, byte[]> puts, Set<String> deletes) {
      if (commitsUntilFull.decrementAndGet() < 0) {
        throw new StoreException("the disk is full", null);
      }
      return database.commit(guards, puts, deletes);
    }

    @Override
    public Subscription watch(Consumer<Update> listener) {
      return database.watch(listener);
    }
  }

  @Test
  void aVerdictMovesADeploymentOnAndANewNodeGetsTheSystemJobs() {
    String deployment =
        scheduler
            .register(job("all", Job.SYSTEM, group("g", 1, 1).with("update", Samples.update())))
            .evaluation()
            .deploymentId();
    Instant now = Instant.now();
    put(
        Table.STATUSES,
        Samples.status(allocations("all").getFirst(), Phase.RUNNING, now)
            .with(new Health(deployment, true, now)));
    await().until(() -> store.state().latestVersion(key("all")).orElseThrow().value().stable());

    put(Table.NODES, node("n2", "r1"));
    await().until(() -> allocations("all").size() == 2);
  }

  @Test
  void aServiceWithItsDeploymentAndAllocationsIsOneCommit() {
    long before = store.state().revision();
    scheduler.register(service("web", group("g", 50, 1).with("update", Samples.update())));
    scheduler.close();
    assertThat(store.state().revision()).isEqualTo(before + 1);
  }
}
