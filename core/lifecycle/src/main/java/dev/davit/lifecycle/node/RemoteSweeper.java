package dev.davit.lifecycle.node;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Attempt;
import dev.davit.api.driver.Capability;
import dev.davit.api.driver.Driver;
import dev.davit.api.remote.Custody;
import dev.davit.lifecycle.machine.Saved;
import dev.davit.lifecycle.plugins.Backoff;
import dev.davit.lifecycle.plugins.Broker;
import dev.davit.lifecycle.plugins.PluginFailure;
import dev.davit.lifecycle.plugins.Roster;
import dev.davit.lifecycle.plugins.RunningPlugin;
import dev.davit.store.NodeRecord;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends the remote tasks that no allocation will, such as those of a job that was stopped while its
 * node was down. Of the nodes that are up and have the driver, the first by id does this. The
 * leader may lack the driver, and two that both think it their turn do no harm.
 */
final class RemoteSweeper implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(RemoteSweeper.class);
  private static final Duration BETWEEN_SWEEPS = Duration.ofSeconds(1);

  private record Left(String id, Data handle) implements Attempt {}

  private final String nodeId;
  private final Roster roster;
  private final StoredLines lines;
  private final Map<String, Thread> endingByAttempt = new HashMap<>();
  private volatile List<String> drivers = List.of();
  private @Nullable Thread sweeping;
  private boolean due;
  private boolean closed;

  RemoteSweeper(String nodeId, Roster roster, StoredLines lines) {
    this.nodeId = nodeId;
    this.roster = roster;
    this.lines = lines;
  }

  synchronized void pluginsChanged() {
    drivers =
        roster.running().stream()
            .filter(plugin -> plugin.offer().capabilities().contains(Capability.REMOTE))
            .filter(plugin -> plugin.unavailable().isEmpty())
            .map(RunningPlugin::name)
            .toList();
    lookAgain();
  }

  /** Costs nothing on a node that has no remote driver. */
  synchronized void lookAgain() {
    due = !closed && !drivers.isEmpty();
    if (due && sweeping == null) {
      sweeping = Thread.ofVirtual().name("remote sweeper").start(this::run);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    Optional.ofNullable(sweeping).ifPresent(Thread::interrupt);
    endingByAttempt.values().forEach(Thread::interrupt);
  }

  private synchronized boolean takeTurn() {
    boolean taken = due;
    due = false;
    sweeping = taken ? sweeping : null;
    return taken;
  }

  private void run() {
    try {
      while (takeTurn()) {
        for (String driver : drivers) {
          sweep(driver);
        }
        Thread.sleep(BETWEEN_SWEEPS);
      }
    } catch (InterruptedException _) {
      LOG.debug("The node has stopped looking for abandoned tasks");
    }
  }

  private void sweep(String driver) throws InterruptedException {
    try {
      if (isFirstWith(driver, lines.state())) {
        new Broker(roster).askCustodian(it -> it.condemn(driver, lines)).forEach(this::begin);
      }
    } catch (PluginException | PluginFailure failure) {
      LOG.debug("Abandoned {} tasks cannot be looked for: {}", driver, failure.getMessage());
      lookAgain();
    }
  }

  private boolean isFirstWith(String driver, State state) {
    return state.all(Table.NODES).stream()
        .map(Stored::value)
        .filter(node -> node.isRemote(driver) && !state.stateOf(node.id()).isDown())
        .map(NodeRecord::id)
        .limit(1)
        .anyMatch(nodeId::equals);
  }

  private synchronized void begin(Custody task) {
    if (!closed) {
      endingByAttempt.computeIfAbsent(
          task.attemptId(), _ -> Thread.startVirtualThread(() -> endAtLast(task)));
    }
  }

  private void endAtLast(Custody task) {
    String what = "remote task \"%s\" of allocation %s".formatted(task.task(), task.owner());
    LOG.info("Stopping the {}, which no allocation has taken over", what);
    try {
      for (Backoff backoff = new Backoff(); ; roster.pause(backoff)) {
        try {
          end(task);
          return;
        } catch (PluginFailure failure) {
          if (backoff.isFresh()) {
            LOG.warn("Could not stop the {}, and will retry: {}", what, failure.getMessage());
          }
        }
      }
    } catch (InterruptedException _) {
      LOG.debug("The {} is left to the next sweep", what);
    } finally {
      synchronized (this) {
        endingByAttempt.remove(task.attemptId());
      }
    }
  }

  private void end(Custody task) throws PluginFailure, InterruptedException {
    var _ =
        roster.use(
            task.driver(),
            Roster.PATIENT,
            () -> {},
            plugin -> plugin.guard().call(() -> destroy(plugin, task)));
    new Broker(roster)
        .askCustodian(
            it -> {
              it.ended(task);
              return true;
            });
  }

  private static boolean destroy(RunningPlugin plugin, Custody task) throws Exception {
    Driver driver = (Driver) plugin.offer().plugin();
    Data kept = plugin.read(new Saved(task.handleFormat(), task.handle())).data();
    Data found = driver.recover(new Left(task.attemptId(), kept)).orElse(kept);
    driver.destroy(new Left(task.attemptId(), found));
    return true;
  }
}
