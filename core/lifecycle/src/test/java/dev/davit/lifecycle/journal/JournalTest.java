package dev.davit.lifecycle.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.davit.api.data.Data;
import dev.davit.lifecycle.machine.AllocationState;
import dev.davit.lifecycle.machine.Assignment;
import dev.davit.lifecycle.machine.Saved;
import dev.davit.lifecycle.machine.Specs;
import dev.davit.store.Codec;
import dev.davit.store.KeyFile;
import dev.davit.store.LocalDatabase;
import dev.davit.store.StoreException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class JournalTest {
  private static final class Memory implements LocalDatabase {
    final Map<String, byte[]> rows = new ConcurrentHashMap<>();
    final AtomicInteger refusals = new AtomicInteger();
    volatile boolean full;

    @Override
    public Map<String, byte[]> load() {
      return new TreeMap<>(rows);
    }

    @Override
    public void write(Map<String, byte[]> puts, Set<String> deletes) {
      if (full) {
        refusals.incrementAndGet();
        throw new StoreException("the disk is full", null);
      }
      rows.keySet().removeAll(deletes);
      rows.putAll(puts);
    }

    @Override
    public void close() {}
  }

  private final Memory disk = new Memory();
  private final Assignment assignment = Specs.of("batch", Specs.task("t"));
  private final AllocationState state = AllocationState.received(assignment, "boot", Instant.EPOCH);
  private final Ledger ledger =
      Ledger.EMPTY.withHook("h", hook -> hook.saving(new Saved(2, Data.EMPTY.with("n", 1)), true));

  @TempDir Path folder;
  private Journal journal;

  @BeforeEach
  void open() {
    journal = Journal.on(disk, new KeyFile(folder.resolve("key")));
  }

  @AfterEach
  void close() {
    journal.close();
  }

  private AllocationJournal record(String id) {
    AllocationJournal records = new AllocationJournal(journal, id);
    records.put(assignment);
    records.put(state);
    records.put("t", ledger);
    return records;
  }

  @Test
  void damageCostsOnlyItsOwnAllocation() throws Exception {
    List.of("cut", "empty", "hollow", "whole").forEach(this::record);
    journal.flush().get();
    disk.rows.compute("cut/ledger/t", (_, bytes) -> Arrays.copyOf(bytes, bytes.length / 2));
    disk.rows.put("empty/state", new byte[0]);
    disk.rows.put("hollow/state", "{\"format\":1}".getBytes(StandardCharsets.UTF_8));

    AllocationJournal.Contents contents = AllocationJournal.load(journal);

    assertThat(contents.damaged()).containsExactly("cut", "empty", "hollow");
    assertThat(contents.entries())
        .containsExactly(new AllocationJournal.Entry(assignment, state, Map.of("t", ledger)));
  }

  @Test
  void aFlushThatCanWaitStillReachesTheDiskByItself() throws Exception {
    record("a").flushSoon().get();

    assertThat(disk.rows).containsOnlyKeys("a/assignment", "a/state", "a/ledger/t");
  }

  @Test
  void aNewerFormatIsRefusedAndLeftAlone() throws Exception {
    disk.rows.put("a/state", Codec.encode(state, Journal.FORMAT + 1));

    assertThatThrownBy(() -> AllocationJournal.load(journal)).hasMessageContaining("newer Davit");
    journal.flush().get();
    assertThat(disk.rows).containsKey("a/state");
  }

  @Test
  void whatPluginsLeaveIsEncryptedAndALostKeyIsNotTakenForDamage() throws Exception {
    AllocationJournal records = record("a");
    records.put("t", ledger.sharing("token", Data.EMPTY.with("value", "hunter2")));
    records.flush().get();
    journal.close();
    Files.delete(folder.resolve("key"));
    open();

    assertThat(new String(disk.rows.get("a/ledger/t"), StandardCharsets.UTF_8))
        .doesNotContain("hunter2");
    assertThatThrownBy(() -> AllocationJournal.load(journal))
        .hasMessageContaining("key is missing");
    journal.flush().get();
    assertThat(disk.rows).hasSize(3);
  }

  @Test
  void aFlushWaitsOutAFullDisk() throws Exception {
    disk.full = true;
    CompletableFuture<?> durable = record("a").flush();
    await().until(() -> disk.refusals.get() > 0);
    assertThat(durable).isNotDone();

    disk.full = false;
    durable.get();
    assertThat(disk.rows).containsOnlyKeys("a/assignment", "a/state", "a/ledger/t");
  }

  @Test
  void nothingIsWrittenForAnErasedAllocation() throws Exception {
    AllocationJournal records = record("a");
    records.flush().get();
    records.erase(List.of("t"));
    records.put("t", ledger);
    records.flush().get();

    assertThat(disk.rows).isEmpty();
  }
}
