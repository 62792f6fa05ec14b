package dev.davit.lifecycle.journal;

import dev.davit.api.job.Job;
import dev.davit.lifecycle.machine.AllocationState;
import dev.davit.lifecycle.machine.Assignment;
import dev.davit.store.Codec;
import dev.davit.store.KeyFile;
import dev.davit.store.Sealed;
import dev.davit.store.StoreException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One allocation's records: {@code ID/assignment}, {@code ID/state} and {@code ID/ledger/SCOPE}. A
 * ledger holds what plugins have left, tokens among it, and so is encrypted.
 */
public final class AllocationJournal {
  private static final Logger LOG = LoggerFactory.getLogger(AllocationJournal.class);
  private static final String ASSIGNMENT = "assignment";
  private static final String STATE = "state";
  private static final String LEDGER = "ledger/";

  /** An allocation as the last agent left it. */
  public record Entry(Assignment assignment, AllocationState state, Map<String, Ledger> ledgers) {}

  /** All that the journal holds, with the ids of the allocations that could not be read. */
  public record Contents(List<Entry> entries, Set<String> damaged) {}

  private final Journal journal;
  private final String id;
  private boolean erased;

  public AllocationJournal(Journal journal, String id) {
    this.journal = journal;
    this.id = id;
  }

  public void put(Assignment assignment) {
    write(ASSIGNMENT, assignment);
  }

  public void put(AllocationState state) {
    write(STATE, state);
  }

  public synchronized void put(String scope, Ledger ledger) {
    if (!erased) {
      journal.putSealed(id + "/" + LEDGER + scope, ledger);
    }
  }

  private synchronized void write(String part, Record value) {
    if (!erased) {
      journal.put(id + "/" + part, value);
    }
  }

  /** Runs some puts so that no transaction holds only a part of them. */
  public synchronized void together(Runnable puts) {
    synchronized (journal) {
      puts.run();
    }
  }

  public synchronized void erase(Collection<String> scopes) {
    erased = true;
    together(
        () ->
            Stream.concat(Stream.of(ASSIGNMENT, STATE), scopes.stream().map(LEDGER::concat))
                .forEach(part -> journal.delete(id + "/" + part)));
  }

  public CompletableFuture<?> flush() {
    return journal.flush();
  }

  public CompletableFuture<?> flushSoon() {
    return journal.flushSoon();
  }

  /**
   * Reads every allocation. A damaged one is reported and costs no other.
   *
   * @throws StoreException if a newer release wrote the journal, or its key is missing
   */
  public static Contents load(Journal journal) {
    Map<String, Map<String, byte[]>> byId = new TreeMap<>();
    journal
        .load()
        .forEach(
            (key, value) -> {
              String[] parts = key.split("/", 2);
              byId.computeIfAbsent(parts[0], _ -> new HashMap<>())
                  .put(parts[parts.length - 1], value);
            });
    List<Entry> entries = new ArrayList<>();
    Map<String, RuntimeException> damaged = new TreeMap<>();
    Map<Job, Job> jobs = new HashMap<>();
    byId.forEach(
        (id, parts) -> {
          try {
            entries.add(read(id, parts, jobs, journal.keyFile()));
          } catch (RuntimeException damage) {
            parts.values().forEach(bytes -> refuseForeign(bytes, journal));
            damaged.put(id, damage);
          }
        });
    // Only now that no record has proved foreign, since that must leave the journal as it is.
    damaged.forEach(
        (id, damage) -> {
          LOG.error("The journal's record of allocation {} is damaged: {}", id, damage.toString());
          Objects.requireNonNull(byId.get(id))
              .keySet()
              .forEach(part -> journal.delete(id + "/" + part));
        });
    return new Contents(entries, damaged.keySet());
  }

  private record Header(int format, String keyId, String text) {}

  /** Another format or key is no damage, and treating it as such would end every task. */
  private static void refuseForeign(byte[] bytes, Journal journal) {
    Header header;
    try {
      header = Codec.decode(bytes, Header.class);
    } catch (StoreException _) {
      return;
    }
    if (header.format() > Journal.FORMAT) {
      throw new StoreException(
          "the journal has format %d, from a newer Davit; this one reads up to %d"
              .formatted(header.format(), Journal.FORMAT),
          null);
    }
    if (!header.keyId().isEmpty()) {
      journal.keyFile().requireKeyOf(new Sealed(header.keyId(), header.text()));
    }
  }

  private static Entry read(String id, Map<String, byte[]> parts, Map<Job, Job> jobs, KeyFile key) {
    Assignment assignment = decode(parts, ASSIGNMENT, Assignment.class);
    AllocationState state = decode(parts, STATE, AllocationState.class);
    Map<String, Ledger> ledgers = new HashMap<>();
    for (String part : parts.keySet()) {
      if (part.startsWith(LEDGER)) {
        byte[] opened = key.open(decode(parts, part, Sealed.class), id + "/" + part);
        ledgers.put(
            part.substring(LEDGER.length()), Codec.decode(opened, Ledger.class, Journal.FORMAT));
      }
    }
    // A record can be valid JSON and still lack what its runner needs.
    assignment.group().tasks().forEach(task -> state.task(task.name()).status(List.of()));
    var _ = state.work();
    // The allocations of one job share one copy of it.
    Job job = jobs.computeIfAbsent(assignment.job(), Function.identity());
    return new Entry(assignment.withJob(job), state, ledgers);
  }

  private static <T> T decode(Map<String, byte[]> parts, String part, Class<T> type) {
    byte[] bytes = parts.get(part);
    if (bytes == null) {
      throw new StoreException("it has no " + part, null);
    }
    return Codec.decode(bytes, type, Journal.FORMAT);
  }
}
