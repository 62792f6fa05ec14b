package dev.davit.store.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.davit.store.Store.Subscription;
import dev.davit.store.kv.KeyValueStore;
import dev.davit.store.kv.KeyValueStore.Entry;
import dev.davit.store.kv.KeyValueStore.Update;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every key-value store must do. It names no implementation. */
public abstract class KeyValueContract<S extends KeyValueStore & AutoCloseable> {
  private S store;

  /** Opens this test's database, which is empty the first time. */
  protected abstract S open();

  @BeforeEach
  void openStore() {
    store = open();
  }

  @AfterEach
  void closeStore() throws Exception {
    store.close();
  }

  @Test
  void entriesKnowWhenTheyWereCreatedAndChanged() {
    long empty = snapshot().revision();
    long first = put("a", "1");
    long second = put("a", "2");

    assertThat(List.of(0L, empty, first, second)).isSorted().doesNotHaveDuplicates();
    assertThat(snapshot().puts())
        .extracting(Entry::key, KeyValueContract::text, Entry::created, Entry::modified)
        .containsExactly(tuple("a", "2", first, second));
  }

  @Test
  void aKeyThatWasDeletedIsCreatedAnew() {
    put("a", "1");
    store.commit(Map.of(), Map.of(), Set.of("a"));
    long again = put("a", "2");

    assertThat(snapshot().puts()).extracting(Entry::created).containsExactly(again);
  }

  @Test
  void oneFailedGuardStopsTheWholeCommit() {
    long stale = put("a", "1");
    long fresh = put("a", "2");
    Map<String, byte[]> puts = Map.of("b", new byte[1]);

    assertThat(store.commit(Map.of("a", stale, "b", 0L), puts, Set.of("a"))).isEmpty();
    assertThat(store.commit(Map.of("a", 0L), puts, Set.of())).isEmpty();
    assertThat(store.commit(Map.of("b", fresh), puts, Set.of())).isEmpty();
    assertThat(snapshot().revision()).isEqualTo(fresh);

    assertThat(store.commit(Map.of("a", fresh, "b", 0L), puts, Set.of("a"))).isPresent();
    assertThat(snapshot().puts()).extracting(Entry::key).containsExactly("b");
  }

  @Test
  void ofRacingWritersWithOneGuardOneWins() {
    long winners =
        IntStream.range(0, 16)
            .parallel()
            .filter(
                _ -> store.commit(Map.of("a", 0L), Map.of("a", new byte[1]), Set.of()).isPresent())
            .count();

    assertThat(winners).isOne();
  }

  @Test
  void aWatchGetsASnapshotAndThenEachCommitUntilItIsClosed() {
    long before = put("a", "1");
    List<Update> seen = new CopyOnWriteArrayList<>();
    try (Subscription _ = store.watch(seen::add)) {
      assertThat(seen).hasSize(1);
      long added = put("b", "2");
      long both = store.commit(Map.of(), Map.of("c", new byte[1]), Set.of("a")).orElseThrow();
      await().until(() -> seen.size() == 3);

      assertThat(seen)
          .extracting(Update::revision, Update::snapshot, KeyValueContract::keys, Update::deletes)
          .containsExactly(
              tuple(before, true, List.of("a"), Set.of()),
              tuple(added, false, List.of("b"), Set.of()),
              tuple(both, false, List.of("c"), Set.of("a")));
    }
    put("d", "3");
    assertThat(seen).hasSize(3);
  }

  @Test
  void theLargestCommitIsTakenAndSurvivesReopening() throws Exception {
    Map<String, byte[]> puts = new HashMap<>();
    Map<String, Long> guards = new HashMap<>();
    Random random = new Random(1);
    for (int i = 0; i < KeyValueStore.MAX_OPERATIONS; i++) {
      byte[] value = new byte[KeyValueStore.MAX_BYTES / KeyValueStore.MAX_OPERATIONS - 64];
      random.nextBytes(value);
      puts.put("é/'%\0😀" + i, value);
    }
    puts.keySet().forEach(key -> guards.put(key, 0L));
    store.commit(guards, puts, Set.of()).orElseThrow();
    reopen();

    assertThat(snapshot().puts())
        .hasSameSizeAs(puts.keySet())
        .allSatisfy(entry -> assertThat(entry.value()).isEqualTo(puts.get(entry.key())));
  }

  @Test
  void anEmptyValueIsNotADeletion() {
    put("a", "");

    assertThat(snapshot().puts()).extracting(KeyValueContract::text).containsExactly("");
  }

  @Test
  void revisionsNeverGoBackEvenIfTheLastCommitOnlyDeleted() throws Exception {
    put("a", "1");
    long deleted = store.commit(Map.of(), Map.of(), Set.of("a")).orElseThrow();
    reopen();

    assertThat(snapshot().revision()).isEqualTo(deleted);
    assertThat(put("a", "2")).isGreaterThan(deleted);
  }

  private void reopen() throws Exception {
    store.close();
    store = open();
  }

  private long put(String key, String value) {
    return store.commit(Map.of(), Map.of(key, value.getBytes(UTF_8)), Set.of()).orElseThrow();
  }

  private Update snapshot() {
    List<Update> seen = new CopyOnWriteArrayList<>();
    store.watch(seen::add).close();
    return seen.getFirst();
  }

  private static String text(Entry entry) {
    return new String(entry.value(), UTF_8);
  }

  private static List<String> keys(Update update) {
    return update.puts().stream().map(Entry::key).toList();
  }
}
