package dev.davit.lifecycle.node;

import dev.davit.config.AgentConfig;
import dev.davit.config.Retention;
import dev.davit.lifecycle.LocalAllocation;
import dev.davit.lifecycle.LocalNode;
import dev.davit.lifecycle.plugins.Futures;
import dev.davit.store.AllocationStatus;
import dev.davit.store.State;
import dev.davit.store.Store;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Removes allocations from the node, oldest first, while its disk is too full. Only those go whose
 * end the store knows of.
 */
@Component(
    immediate = true,
    service = {})
public final class DiskWatch {
  private static final Logger LOG = LoggerFactory.getLogger(DiskWatch.class);

  /** One that cannot be removed does not keep the others. */
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final Store store;
  private final LocalNode node;
  private final Retention.Disk limits;
  private final Thread watcher;

  @Activate
  public DiskWatch(
      @Reference Store store, @Reference LocalNode node, @Reference AgentConfig config) {
    this.store = store;
    this.node = node;
    this.limits = config.retention().disk();
    this.watcher = Thread.ofVirtual().name("disk watch").start(this::watch);
  }

  @Deactivate
  void deactivate() {
    watcher.interrupt();
  }

  private void watch() {
    try {
      while (true) {
        Thread.sleep(limits.interval());
        try {
          relieve();
        } catch (IOException | RuntimeException failure) {
          LOG.warn("The folders of ended allocations cannot be collected: {}", failure.toString());
        }
      }
    } catch (InterruptedException _) {
      LOG.debug("The node has stopped watching its disk");
    }
  }

  private void relieve() throws IOException, InterruptedException {
    for (LocalAllocation oldest : ended()) {
      DiskUsage usage = DiskUsage.of(oldest.directory().path().resolveSibling(""));
      if (!usage.exceeds(limits)) {
        return;
      }
      LOG.info(
          "Removing ended allocation {}: {}% of the disk and {}% of its inodes are in use",
          oldest.allocation().id(), Math.round(usage.space()), Math.round(usage.inodes()));
      oldest.remove();
      Futures.await(oldest.removed(), PATIENCE);
    }
  }

  private List<LocalAllocation> ended() {
    State state = store.state();
    return node.allocations().stream()
        .flatMap(local -> state.get(Table.STATUSES, local.allocation().id()).stream())
        .map(Stored::value)
        .filter(status -> status.phase().isTerminal())
        .filter(status -> !Inheritance.isAwaited(status.allocationId(), state))
        .sorted(Comparator.comparing(AllocationStatus::modified))
        .flatMap(status -> node.allocation(status.allocationId()).stream())
        .toList();
  }
}
