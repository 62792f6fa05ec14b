package dev.davit.lifecycle.node;

import dev.davit.lifecycle.runner.AllocationRunner;
import dev.davit.store.AllocationStatus;
import dev.davit.store.Change;
import dev.davit.store.NodeRecord;
import dev.davit.store.State;
import dev.davit.store.Store;
import dev.davit.store.Table;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows what the store wants of this node, and writes back what is. */
final class StoreLink implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(StoreLink.class);

  /** Within what any store takes in one transaction. */
  private static final int STATUSES_PER_WRITE = 50;

  /** It does not grow: a store that is away fails at no cost, and others wait for the news. */
  private static final Duration RETRY = Duration.ofMillis(500);

  /** Progress waits this long for more, so that a short task costs the store few commits. */
  private static final Duration LINGER = Duration.ofMillis(20);

  private final Store store;
  private final Runners runners;
  private final Set<AllocationRunner> unreported = new LinkedHashSet<>();
  private final Thread reporter = Thread.ofVirtual().name("node reporter").unstarted(this::run);
  private boolean nodeUnreported = true;
  private boolean urgent = true;
  private boolean synchronised;
  private final List<Store.Subscription> subscriptions = new CopyOnWriteArrayList<>();

  StoreLink(Store store, Runners runners) {
    this.store = store;
    this.runners = runners;
  }

  Store store() {
    return store;
  }

  void open() {
    subscriptions.add(store.watch(this::changed));
  }

  @Override
  public void close() {
    subscriptions.forEach(Store.Subscription::close);
    runners.setLink(null);
    reporter.interrupt();
  }

  private void changed(Change change) {
    runners.sweeper().lookAgain();
    Set<String> ids = new LinkedHashSet<>(change.keys(Table.ALLOCATIONS));
    if (!synchronised) {
      begin();
      // What was deleted while the node was away shows in no change.
      runners.all().forEach(runner -> ids.add(runner.id()));
      synchronised = true;
    }
    if (change.keys(Table.NODES).contains(runners.id())
        && change.state().get(Table.NODES, runners.id()).isEmpty()) {
      reportNode(); // It was purged while it was cut off.
    }
    for (String id : ids) {
      try {
        runners.follow(id, change.state());
      } catch (RuntimeException failure) {
        LOG.error("Allocation {} cannot be followed", id, failure);
      }
    }
  }

  /** Only once the store has been read: until then, it counts as away. */
  private void begin() {
    runners.setLink(this);
    runners.all().forEach(this::report);
    reporter.start();
  }

  synchronized void report(AllocationRunner runner) {
    boolean first = unreported.isEmpty();
    unreported.add(runner);
    urgent |= hasJustEnded(runner);
    if (first || urgent) {
      notifyAll();
    }
  }

  private boolean hasJustEnded(AllocationRunner runner) {
    return runner.durableStatus().filter(status -> status.phase().isTerminal()).isPresent()
        && !store.state().reportedPhaseOf(runner.id()).isTerminal();
  }

  synchronized void reportNode() {
    nodeUnreported = true;
    urgent = true;
    notifyAll();
  }

  private record Batch(boolean node, List<AllocationRunner> allocations) {}

  private synchronized Batch take() throws InterruptedException {
    while (!nodeUnreported && unreported.isEmpty()) {
      wait();
    }
    long deadline = System.nanoTime() + LINGER.toNanos();
    while (!urgent && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
    Batch batch = new Batch(nodeUnreported, unreported.stream().limit(STATUSES_PER_WRITE).toList());
    nodeUnreported = false;
    batch.allocations().forEach(unreported::remove);
    urgent = !unreported.isEmpty();
    return batch;
  }

  private void run() {
    try {
      while (true) {
        writeUntilDone(take());
      }
    } catch (InterruptedException _) {
      LOG.debug("The node has stopped reporting");
    }
  }

  private void writeUntilDone(Batch batch) throws InterruptedException {
    for (boolean first = true; ; first = false) {
      try {
        write(batch);
        return;
      } catch (RuntimeException failure) {
        if (first && !Thread.currentThread().isInterrupted()) {
          LOG.warn("The node cannot report, and will retry: {}", failure.toString());
        }
      }
      Thread.sleep(RETRY);
    }
  }

  private void write(Batch batch) {
    Optional<NodeRecord> node = batch.node() ? runners.record() : Optional.empty();
    List<AllocationStatus> statuses =
        batch.allocations().stream().flatMap(runner -> runner.durableStatus().stream()).toList();
    store.write(
        transaction -> {
          node.ifPresent(record -> transaction.put(Table.NODES, record));
          State state = transaction.state();
          for (AllocationStatus status : statuses) {
            transaction.require(Table.ALLOCATIONS, status.allocationId());
            state
                .get(Table.ALLOCATIONS, status.allocationId())
                .filter(_ -> fits(status, state))
                .ifPresent(it -> transaction.put(Table.STATUSES, status.answering(it.value())));
          }
          return true;
        });
    if (statuses.stream().anyMatch(status -> status.phase().isTerminal())) {
      runners.collectGarbage(store.state());
    }
  }

  /** An end that was reported stands. */
  private static boolean fits(AllocationStatus status, State state) {
    AllocationStatus.Phase stored = state.reportedPhaseOf(status.allocationId());
    return !stored.isTerminal() || stored == status.phase();
  }
}
