package dev.davit.store.etcd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.davit.api.data.Data;
import dev.davit.config.EtcdConfig;
import dev.davit.store.contract.KeyValueContract;
import dev.davit.store.kv.KeyValueStore.Entry;
import dev.davit.store.kv.KeyValueStore.Update;
import dev.davit.testing.EtcdCluster;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EtcdStoreTest extends KeyValueContract<EtcdStore> {
  private static EtcdCluster etcd;

  private final EtcdConfig config = Configs.of(etcd.endpoints());
  private final List<Update> seen = new CopyOnWriteArrayList<>();

  @BeforeAll
  static void startEtcd(@TempDir Path folder) throws Exception {
    etcd = EtcdCluster.start(folder, 1);
  }

  @AfterAll
  static void stopEtcd() {
    Optional.ofNullable(etcd).ifPresent(EtcdCluster::close);
  }

  @Override
  protected EtcdStore open() {
    return Configs.open(config, Assertions::fail);
  }

  @Test
  void aCommitWhoseAnswerIsLostIsMadeOnceAndKnownToBe() throws Exception {
    try (Detour detour = detour();
        EtcdStore store = through(detour)) {
      detour.loseNextAnswer();
      long revision = store.commit(Map.of("a", 0L), one("a"), Set.of()).orElseThrow();
      assertThat(store.latest()).isEqualTo(revision);

      detour.loseNextAnswer();
      assertThat(store.commit(Map.of("a", 0L), one("a"), Set.of())).isEmpty();
    }
  }

  @Test
  void aWatchGoesOnWhereItWasCut() throws Exception {
    try (Detour detour = detour();
        EtcdStore watched = through(detour);
        EtcdStore direct = open()) {
      direct.commit(Map.of(), one("a"), Set.of());
      watched.watch(seen::add);
      detour.cut();
      direct.commit(Map.of(), one("b"), Set.of());
      direct.commit(Map.of(), Map.of(), Set.of("a"));
      detour.heal();

      await().until(() -> seen.size() == 3);
      assertThat(seen)
          .extracting(Update::snapshot, update -> update.puts().size(), Update::deletes)
          .containsExactly(
              tuple(true, 1, Set.of()), tuple(false, 1, Set.of()), tuple(false, 0, Set.of("a")));
    }
  }

  @Test
  void aDeletionAtTheVeryRevisionOfACompactionIsNotMissed() throws Exception {
    try (Detour detour = detour();
        EtcdStore watched = through(detour);
        EtcdStore direct = open()) {
      direct.commit(Map.of(), one("a"), Set.of());
      watched.watch(seen::add);
      detour.cut();
      long deleted = direct.commit(Map.of(), Map.of(), Set.of("a")).orElseThrow();
      etcd.etcdctl("compaction", "--physical", Long.toString(deleted));
      detour.heal();

      await().until(() -> seen.size() == 2);
      assertThat(seen.getFirst().revision()).isEqualTo(deleted - 1);
      assertThat(seen.getLast()).isEqualTo(new Update(deleted, true, List.of(), Set.of()));
    }
  }

  @Test
  void aWatchThatHasGoneSilentIsFoundOut() throws Exception {
    try (Detour detour = detour();
        EtcdStore store = through(detour)) {
      store.watch(seen::add);
      store.commit(Map.of(), one("a"), Set.of());
      await().until(() -> seen.size() == 2);
      detour.muteConnections();
      store.commit(Map.of(), one("b"), Set.of());

      store.checkWatches();
      store.checkWatches();

      await().until(() -> seen.size() == 3);
    }
  }

  @Test
  void aDeadMemberIsPassedOverAndWithNoneLeftTheFailureNamesEach() throws Exception {
    try (Detour first = detour();
        Detour second = detour();
        EtcdStore store = through(first, second)) {
      first.cut();
      assertThat(store.commit(Map.of(), one("a"), Set.of())).isPresent();

      second.cut();
      assertThatThrownBy(() -> store.commit(Map.of(), one("b"), Set.of()))
          .hasMessageContainingAll(
              "etcd is away", first.address() + ": Connection refused", second.address() + ":")
          .hasMessageNotContaining("may or may not");

      store.watch(seen::add);
      assertThat(seen).isEmpty();
      first.heal();
      await().until(() -> !seen.isEmpty());
      assertThat(seen.getFirst().puts()).extracting(Entry::key).containsExactly("a");
    }
  }

  @Test
  void aSnapshotOfManyPagesHasAllKeysOfItsPrefixAndNoOthers() throws Exception {
    try (EtcdStore store = open();
        EtcdStore neighbour = Configs.open(Configs.of(etcd.endpoints()), Assertions::fail)) {
      long last = 0;
      for (int commit = 0; commit < 9; commit++) {
        Map<String, byte[]> puts = new HashMap<>();
        for (int i = 0; i < 120; i++) {
          puts.put(commit + "/" + i, new byte[1]);
        }
        last = store.commit(Map.of(), puts, Set.of()).orElseThrow();
      }
      neighbour.commit(Map.of(), one("theirs"), Set.of());

      store.watch(seen::add);

      assertThat(seen.getFirst().puts())
          .extracting(Entry::key)
          .hasSize(1080)
          .doesNotHaveDuplicates();
      assertThat(store.latest()).isEqualTo(last);
    }
  }

  @Test
  void whatIsTooLargeIsRefusedAndEtcdDoesNotCountAsAway() {
    try (EtcdStore store = open()) {
      long written =
          store.commit(Map.of(), Map.of("a", new byte[1400 << 10]), Set.of()).orElseThrow();

      assertThatThrownBy(() -> store.commit(Map.of(), Map.of("a", new byte[1600 << 10]), Set.of()))
          .hasMessage("etcd has refused: request is too large");
      // At the size of the largest job, etcd's transport refuses before etcd does.
      assertThatThrownBy(() -> store.commit(Map.of(), Map.of("a", new byte[4 << 20]), Set.of()))
          .hasMessageContainingAll("etcd has refused", "larger than max");

      assertThat(store.latest()).isEqualTo(written);
      store.watch(seen::add);
      assertThat(seen.getFirst().puts())
          .extracting(entry -> entry.value().length)
          .containsExactly(1400 << 10);
      assertThat(store.commit(Map.of(), one("a"), Set.of())).isPresent();
    }
  }

  @Test
  void compactionKeepsOneRoundOfHistory() {
    Etcd client = new Etcd(config);
    Layout layout = new Layout(config.prefix());
    try (EtcdStore store = open()) {
      long old = store.commit(Map.of(), one("a"), Set.of()).orElseThrow();
      Compaction.compact(client, layout);
      long recent = store.commit(Map.of(), one("a"), Set.of()).orElseThrow();
      Compaction.compact(client, layout);

      Data head = Requests.key(layout.head());
      assertThat(Requests.entries(client.call("kv/range", head.with("revision", recent))))
          .hasSize(1);
      assertThatThrownBy(() -> client.call("kv/range", head.with("revision", old)))
          .hasMessageContaining("compacted");
    }
  }

  private static Detour detour() throws IOException {
    return new Detour(etcd.endpoints().getFirst());
  }

  private EtcdStore through(Detour... detours) {
    List<URI> endpoints = Stream.of(detours).map(Detour::address).toList();
    return Configs.open(Configs.of(endpoints, config.prefix(), Duration.ZERO), Assertions::fail);
  }

  private static Map<String, byte[]> one(String key) {
    return Map.of(key, new byte[1]);
  }
}
