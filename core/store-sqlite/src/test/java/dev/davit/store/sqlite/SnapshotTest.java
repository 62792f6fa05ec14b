package dev.davit.store.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.config.AgentConfig;
import dev.davit.config.Retention;
import dev.davit.store.ClusterMark;
import dev.davit.store.Codec;
import dev.davit.store.Evaluation;
import dev.davit.store.JobKey;
import dev.davit.store.KeyFile;
import dev.davit.store.Member;
import dev.davit.store.Namespace;
import dev.davit.store.NodeRecord;
import dev.davit.store.PluginRecord;
import dev.davit.store.Sealed;
import dev.davit.store.Snapshot;
import dev.davit.store.State;
import dev.davit.store.Store;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import dev.davit.store.internal.MirroredStore;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotTest {
  private static final JobKey JOB = JobKey.parse("default/web");

  @TempDir Path from;
  @TempDir Path to;
  private Path file;
  private State saved;

  @BeforeEach
  void save() throws IOException {
    file = from.resolve("snapshot");
    Sealed secret = KeyFile.ofCluster(from).seal(new byte[1], "");
    Files.copy(from.resolve("cluster.key"), to.resolve("cluster.key"));
    Files.writeString(to.resolve("node-id"), "here\n");
    try (SqliteStore database = new SqliteStore(from);
        MirroredStore store = new MirroredStore(database);
        OutputStream out = Files.newOutputStream(file)) {
      for (String id : List.of("z", "a", "m")) {
        put(
            store,
            Table.EVALUATIONS,
            List.of(
                new Evaluation(
                    id, JOB, 0, Evaluation.Trigger.JOB_REGISTER, "", Instant.EPOCH, Map.of())));
      }
      put(
          store,
          Table.NAMESPACES,
          IntStream.range(0, 300)
              .mapToObj(i -> new Namespace("n" + i, "two\nlines\r \u2028é", Map.of()))
              .toList());
      put(store, Table.NODES, List.of(node("here"), node("there")));
      put(store, Table.PLUGIN_RECORDS, List.of(new PluginRecord("p/k", 1, secret)));
      put(store, Table.MEMBERS, List.of(new Member("there", "s", 1, false)));
      saved = store.state();
      Snapshot.write(saved, out);
    }
  }

  @Test
  void everyRecordComesBackInItsOrderOfAgeAndOtherNodesAreDown() {
    ClusterMark.putIn(to);

    restore();

    try (SqliteStore database = new SqliteStore(to);
        MirroredStore store = new MirroredStore(database)) {
      State state = store.state();
      for (Table<?> table :
          List.of(Table.EVALUATIONS, Table.NAMESPACES, Table.NODES, Table.PLUGIN_RECORDS)) {
        assertThat(values(state, table)).isNotEmpty().isEqualTo(values(saved, table));
      }
      assertThat(
              state.all(Table.EVALUATIONS).stream()
                  .sorted(Comparator.comparingLong(Stored::createIndex)))
          .extracting(stored -> stored.value().id())
          .containsExactly("z", "a", "m");
      assertThat(state.all(Table.MEMBERS)).isEmpty();
      assertThat(List.of(state.stateOf("here").isDown(), state.stateOf("there").isDown()))
          .containsExactly(false, true);
    }
    assertThatThrownBy(this::restore).hasMessageContaining("never overwrites");
  }

  @Test
  void aDamagedFileOrAMissingKeyRestoresNothing() throws IOException {
    byte[] whole = Files.readAllBytes(file);
    for (int length : List.of(0, whole.length / 2, whole.length - 1)) {
      Files.write(file, Arrays.copyOf(whole, length));
      assertThatThrownBy(this::restore).hasMessageContaining("is damaged");
    }
    Files.write(file, whole);
    Files.delete(to.resolve("cluster.key"));
    assertThatThrownBy(this::restore).hasMessageContaining("cluster.key is missing");
    assertThat(to.resolve("store.db")).doesNotExist();
  }

  @Test
  void aNodeOfAClusterDoesNotStartAloneByMistake() {
    ClusterMark.putIn(to);

    assertThatThrownBy(() -> new SqliteStore(to)).hasMessageContaining("has no store block");
  }

  private void restore() {
    new SqliteRestorer()
        .restore(
            file,
            new AgentConfig(
                to, "global", "consul", null, Optional.empty(), Retention.DEFAULT, Map.of()));
  }

  private static List<?> values(State state, Table<?> table) {
    return state.all(table).stream().map(Stored::value).toList();
  }

  private static NodeRecord node(String id) {
    return Codec.decode(("{\"id\":\"" + id + "\"}").getBytes(UTF_8), NodeRecord.class);
  }

  private static <T> void put(Store store, Table<T> table, List<T> records) {
    store.write(
        transaction -> {
          records.forEach(record -> transaction.put(table, record));
          return true;
        });
  }
}
