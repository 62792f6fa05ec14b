package dev.davit.store.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.davit.store.Change;
import dev.davit.store.Codec;
import dev.davit.store.JobKey;
import dev.davit.store.JobRecord;
import dev.davit.store.State;
import dev.davit.store.StoreException;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import dev.davit.store.Transaction;
import dev.davit.store.internal.MirroredStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class StoreOnSqliteTest {
  @TempDir Path folder;
  private SqliteStore database;
  private MirroredStore store;

  @BeforeEach
  void open() {
    database = new SqliteStore(folder);
    store = new MirroredStore(database);
  }

  @AfterEach
  void close() {
    store.close();
    database.close();
  }

  @Test
  void concurrentWritersLoseNothingAndAllOfItIsThereAfterReopening() {
    List<Long> counts = new CopyOnWriteArrayList<>();
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int i = 0; i < 300; i++) {
        String own = "own-" + i;
        threads.execute(
            () ->
                counts.add(
                    store.write(
                        transaction -> {
                          count(transaction, own);
                          return count(transaction, "shared");
                        })));
      }
    }
    State before = store.state();
    close();
    open();

    assertThat(counts.stream().sorted()).isEqualTo(LongStream.rangeClosed(1, 300).boxed().toList());
    assertThat(store.state().all(Table.JOBS)).hasSize(301).isEqualTo(before.all(Table.JOBS));
    assertThat(store.state().revision()).isEqualTo(before.revision());
  }

  @Test
  void writersThatWaitShareCommitsOfAtMost127Records() throws InterruptedException {
    List<Integer> sizes = new CopyOnWriteArrayList<>();
    store.watch(change -> sizes.add(change.keys(Table.JOBS).size()));
    CompletableFuture<Void> entered = new CompletableFuture<>();
    CompletableFuture<Void> gate = new CompletableFuture<>();
    Thread.startVirtualThread(
        () -> store.write(_ -> entered.complete(null) && gate.join() == null));
    entered.join();
    List<Thread> writers =
        IntStream.range(0, 200)
            .mapToObj(i -> Thread.startVirtualThread(() -> store.write(t -> count(t, "j" + i))))
            .toList();
    await().until(() -> writers.stream().allMatch(StoreOnSqliteTest::awaitsItsCommit));
    gate.complete(null);
    for (Thread writer : writers) {
      writer.join();
    }

    assertThat(sizes).containsExactly(0, 127, 73);
  }

  @Test
  void aBodyThatThrowsWritesNothing() {
    assertThatThrownBy(
            () ->
                store.write(
                    transaction -> {
                      count(transaction, "a");
                      throw new ArithmeticException();
                    }))
        .isInstanceOf(ArithmeticException.class);

    assertThat((long) store.write(transaction -> count(transaction, "a"))).isOne();
  }

  @Test
  void aBodyRunsAgainIfAnotherAgentWroteItsRecord() {
    AtomicBoolean first = new AtomicBoolean(true);
    try (MirroredStore other = new MirroredStore(database)) {
      long count =
          store.write(
              transaction -> {
                if (first.getAndSet(false)) {
                  other.write(its -> count(its, "a"));
                }
                return count(transaction, "a");
              });

      assertThat(count).isEqualTo(2);
      assertThat(other.state().all(Table.JOBS)).isEqualTo(store.state().all(Table.JOBS));
    }
  }

  @Test
  void writesThatChangeNothingMakeNoRevision() {
    store.write(transaction -> count(transaction, "a"));
    long revision = store.state().revision();
    store.write(
        transaction -> {
          transaction.put(Table.JOBS, job("a", 1));
          transaction.delete(Table.JOBS, "default/absent");
          return 0;
        });

    assertThat(store.state().revision()).isEqualTo(revision);
  }

  @Test
  void watchersSeeEverythingAndThenEachChangeWhileOldStatesStayAsTheyWere() {
    store.write(transaction -> count(transaction, "a") + count(transaction, "ab"));
    store.write(transaction -> count(transaction, "b"));
    List<Change> seen = new ArrayList<>();
    store.watch(_ -> store.write(_ -> "a listener that breaks the rules harms no other"));
    store.watch(seen::add);
    store.write(
        transaction -> {
          transaction.delete(Table.JOBS, "default/a");
          return 0;
        });

    assertThat(seen)
        .extracting(change -> change.keys(Table.JOBS))
        .containsExactly(Set.of("default/a", "default/ab", "default/b"), Set.of("default/a"));
    assertThat(seen)
        .extracting(change -> change.state().withPrefix(Table.JOBS, "default/a").size())
        .containsExactly(2, 1);
    assertThat(store.state().revision(Table.JOBS))
        .isEqualTo(store.state().revision())
        .isGreaterThan(store.state().revision(Table.NODES));
  }

  @Test
  void aNameThatCannotBeStoredIsRefused() {
    assertThatThrownBy(() -> store.write(transaction -> count(transaction, "half \ud83d")))
        .hasMessageContaining("not valid Unicode");
  }

  @Test
  void aClosedStoreRefusesWrites() {
    store.close();

    assertThatThrownBy(() -> store.write(_ -> 0)).isInstanceOf(StoreException.class);
  }

  @Test
  void aNewerRecordIsRefusedByName() {
    store.close();
    database.commit(Map.of(), Map.of("jobs/default/a", Codec.encode(job("a", 1), 2)), Set.of());

    assertThatThrownBy(() -> new MirroredStore(database))
        .hasMessageStartingWith("cannot read jobs/default/a: it has format 2");
  }

  @Test
  void aNewerKindOfRecordIsRefused() {
    store.close();
    database.commit(Map.of(), Map.of("things/a", "{}".getBytes(UTF_8)), Set.of());

    assertThatThrownBy(() -> new MirroredStore(database)).hasMessageContaining("newer Davit");
  }

  private static boolean awaitsItsCommit(Thread writer) {
    return writer.getState() == Thread.State.WAITING;
  }

  private static long count(Transaction transaction, String id) {
    long last =
        transaction
            .state()
            .job(new JobKey("default", id))
            .map(Stored::value)
            .map(JobRecord::version)
            .orElse(0L);
    transaction.put(Table.JOBS, job(id, last + 1));
    return last + 1;
  }

  private static JobRecord job(String id, long version) {
    return new JobRecord(
        new JobKey("default", id), 0, version, "", "", JobRecord.Status.DEAD, null);
  }
}
