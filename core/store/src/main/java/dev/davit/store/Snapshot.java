package dev.davit.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.store.kv.KeyValueStore;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;

/**
 * All records at one revision, to be put in another database. The file is gzip of a line that names
 * the format, and then a line for each record: its table, the revision that created it, its JSON.
 */
public final class Snapshot {
  private static final String TITLE = "davit snapshot ";
  private static final int FORMAT = 1;

  /** They describe agents that are running, and mean nothing in another database. */
  private static final Set<Table<?>> LEFT_OUT = Set.of(Table.MEMBERS, Table.TURNS);

  private record Item(Table<?> table, long created, Record value) {
    String path() {
      return table.name() + "/" + keyIn(table);
    }

    private <T> String keyIn(Table<T> typed) {
      return typed.key().apply(typed.type().cast(value));
    }

    Optional<JobKey> job() {
      return switch (value) {
        case AllocationRecord allocation -> Optional.of(allocation.job());
        case Evaluation evaluation -> Optional.of(evaluation.job());
        case Deployment deployment -> Optional.of(deployment.job());
        case JobVersion version -> Optional.of(JobKey.of(version.job()));
        default -> Optional.empty();
      };
    }
  }

  /** By path. */
  private final Map<String, Item> items = new LinkedHashMap<>();

  private Snapshot() {}

  /** Leaves the stream open. */
  public static void write(State state, OutputStream out) throws IOException {
    GZIPOutputStream zip = new GZIPOutputStream(out, 16 << 10);
    zip.write((TITLE + FORMAT + "\n").getBytes(UTF_8));
    for (Table<?> table : Table.ALL.stream().filter(it -> !LEFT_OUT.contains(it)).toList()) {
      for (Stored<?> stored : state.all(table)) {
        zip.write((table.name() + " " + stored.createIndex() + " ").getBytes(UTF_8));
        zip.write(Codec.encode((Record) stored.value(), Table.FORMAT));
        zip.write('\n');
      }
    }
    zip.finish();
  }

  /** Throws {@link StoreException} unless all of it can be read. */
  public static Snapshot read(Path file) {
    try (InputStream bytes = Files.newInputStream(file);
        BufferedReader lines =
            new BufferedReader(new InputStreamReader(new GZIPInputStream(bytes), UTF_8))) {
      String title = Objects.requireNonNullElse(lines.readLine(), "");
      if (!title.equals(TITLE + FORMAT)) {
        String what =
            title.startsWith(TITLE) ? " was saved by a newer Davit" : " is no snapshot of Davit's";
        throw new StoreException(file + what, null);
      }
      Snapshot snapshot = new Snapshot();
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        snapshot.add(item(line.split(" ", 3)));
      }
      return snapshot;
    } catch (NoSuchFileException e) {
      throw new StoreException(file + " does not exist", e);
    } catch (ZipException | EOFException | IllegalArgumentException e) {
      throw new StoreException(file + " is damaged, or is no snapshot of Davit's", e);
    } catch (IOException e) {
      throw new StoreException("cannot read " + file + ": " + e, e);
    }
  }

  private static Item item(String[] parts) {
    if (parts.length < 3) {
      throw new IllegalArgumentException("a line is cut short");
    }
    Table<?> table =
        Table.ALL.stream()
            .filter(known -> known.name().equals(parts[0]))
            .findFirst()
            .orElseThrow(
                () ->
                    new StoreException(
                        "the snapshot holds " + parts[0] + ", which only a newer Davit reads",
                        null));
    Object value = Codec.decode(parts[2].getBytes(UTF_8), table.type(), Table.FORMAT);
    return new Item(table, Long.parseLong(parts[1]), (Record) value);
  }

  private void add(Item item) {
    items.put(item.path(), item);
  }

  private <T> List<T> all(Table<T> table) {
    return items.values().stream()
        .filter(item -> item.table().equals(table))
        .map(item -> table.type().cast(item.value()))
        .toList();
  }

  /** Throws {@link StoreException} unless the key opens what is encrypted. */
  public void requireKey(KeyFile key) {
    all(Table.PLUGIN_RECORDS).forEach(record -> key.requireKeyOf(record.value()));
  }

  /** For an agent that is alone, which would otherwise go on placing on the others. */
  public void markNodesDownExcept(String nodeId, Instant now) {
    Map<String, NodeState> states =
        all(Table.NODE_STATES).stream()
            .collect(Collectors.toMap(NodeState::nodeId, state -> state));
    for (NodeRecord node : all(Table.NODES)) {
      NodeState.Status status =
          node.id().equals(nodeId) ? NodeState.Status.READY : NodeState.Status.DOWN;
      NodeState before = states.getOrDefault(node.id(), NodeState.initial(node.id()));
      if (before.status() != status) {
        add(new Item(Table.NODE_STATES, 0, before.with(status, now)));
      }
    }
  }

  /** Takes many commits, and gives the number of records. A job's keep their order of age. */
  public int copyTo(KeyValueStore database) {
    Map<String, byte[]> batch = new HashMap<>();
    Map<JobKey, Long> ages = new HashMap<>();
    long bytes = 0;
    for (Item item :
        items.values().stream().sorted(Comparator.comparingLong(Item::created)).toList()) {
      byte[] value = Codec.encode(item.value(), Table.FORMAT);
      long size = value.length + 3L * item.path().length();
      boolean younger = item.job().map(ages::get).filter(age -> age < item.created()).isPresent();
      if (younger
          || batch.size() == KeyValueStore.MAX_OPERATIONS
          || bytes + size > KeyValueStore.MAX_BYTES) {
        flush(batch, database);
        ages.clear();
        bytes = 0;
      }
      batch.put(item.path(), value);
      item.job().ifPresent(job -> ages.put(job, item.created()));
      bytes += size;
    }
    flush(batch, database);
    return items.size();
  }

  private static void flush(Map<String, byte[]> batch, KeyValueStore database) {
    if (!batch.isEmpty()) {
      database.commit(Map.of(), Map.copyOf(batch), Set.of());
      batch.clear();
    }
  }
}
