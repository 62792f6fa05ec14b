package dev.davit.store.etcd;

import dev.davit.config.Halt;
import dev.davit.store.Change;
import dev.davit.store.NodeRecord;
import dev.davit.store.NodeState.Status;
import dev.davit.store.State;
import dev.davit.store.Store;
import dev.davit.store.Store.Subscription;
import dev.davit.store.StoreException;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import dev.davit.store.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The leader's duty to mark a node down when its lease has ended, and ready when it has one again.
 */
@Component(
    service = {},
    immediate = true)
public final class Liveness implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Liveness.class);

  /** Each takes three guards. */
  private static final int NODES_PER_WRITE = 40;

  private static final Duration RETRY = Duration.ofSeconds(1);

  private final Store store;
  private final Heartbeat heartbeat;
  private final Duration grace;
  private final Halt halt;
  private final Semaphore news = new Semaphore(0);
  private final List<Subscription> watches;
  private final Thread thread;

  @Activate
  public Liveness(@Reference Store store, @Reference ClusterStore database, @Reference Halt halt) {
    this.store = store;
    this.heartbeat = database.heartbeat();
    this.grace = database.config().gracePeriod();
    this.halt = halt;
    watches = List.of(store.watch(this::changed), store.membership().watch(this::setLeading));
    thread = Thread.ofVirtual().name("liveness").start(this::run);
  }

  private void setLeading(boolean leading) {
    if (leading) {
      LOG.info("This agent leads the cluster");
      news.release();
    }
  }

  private void changed(Change change) {
    if (Stream.of(Table.MEMBERS, Table.NODES).anyMatch(table -> !change.keys(table).isEmpty())) {
      news.release();
      change
          .state()
          .get(Table.MEMBERS, heartbeat.nodeId())
          .filter(own -> !own.value().session().equals(heartbeat.session()))
          .ifPresent(_ -> yieldToTwin());
    }
  }

  private void yieldToTwin() {
    heartbeat.abandon();
    halt.because(
        "another agent has joined the cluster with this node's id, %s. Was the data folder copied? Only cluster.key should be"
            .formatted(heartbeat.nodeId()));
  }

  private void run() {
    try {
      while (true) {
        news.drainPermits();
        Optional<Duration> again = store.membership().leads() ? review() : Optional.empty();
        if (again.isPresent()) {
          var _ = news.tryAcquire(again.get().toNanos(), TimeUnit.NANOSECONDS);
        } else {
          news.acquire();
        }
      }
    } catch (InterruptedException _) {
      LOG.debug("Nodes are no longer watched");
    }
  }

  /** Gives the time after which to look again, even without news. */
  private Optional<Duration> review() {
    // What kept this agent from etcd may have kept the others too, and they may be slower to
    // return.
    Duration graceLeft = grace.minus(heartbeat.unbroken());
    State state = store.state();
    List<String> misjudged =
        state.all(Table.NODES).stream()
            .map(node -> node.value().id())
            .filter(id -> statusOf(id, state) != state.stateOf(id).status())
            .toList();
    List<String> due =
        misjudged.stream()
            .filter(id -> state.stateOf(id).isDown() || !graceLeft.isPositive())
            .limit(NODES_PER_WRITE)
            .toList();
    if (due.isEmpty()) {
      return Optional.of(graceLeft).filter(_ -> !misjudged.isEmpty());
    }
    try {
      store
          .write(transaction -> mark(transaction, due, !graceLeft.isPositive()))
          .forEach(line -> LOG.info("Node {}", line));
      return Optional.of(Duration.ZERO);
    } catch (StoreException e) {
      LOG.debug("Cannot mark nodes for now", e);
      return Optional.of(RETRY);
    }
  }

  private List<String> mark(Transaction transaction, List<String> nodes, boolean graceOver) {
    store.membership().fence(transaction);
    State state = transaction.state();
    List<String> marked = new ArrayList<>();
    for (String id : nodes) {
      Optional<Stored<NodeRecord>> node = state.get(Table.NODES, id);
      Status status = statusOf(id, state);
      if (node.isPresent()
          && status != state.stateOf(id).status()
          && (graceOver || status == Status.READY)) {
        transaction.require(Table.NODES, id);
        transaction.require(Table.MEMBERS, id);
        transaction.put(Table.NODE_STATES, state.stateOf(id).with(status, Instant.now()));
        marked.add(node.get().value().name() + (status == Status.DOWN ? " is down" : " is back"));
      }
    }
    return marked;
  }

  private static Status statusOf(String nodeId, State state) {
    return state.get(Table.MEMBERS, nodeId).isPresent() ? Status.READY : Status.DOWN;
  }

  @Deactivate
  @Override
  public void close() {
    watches.forEach(Subscription::close);
    thread.interrupt();
  }
}
