package dev.davit.hook.network;

import dev.davit.api.Backoff;
import dev.davit.api.EventTypes;
import dev.davit.api.PluginException;
import dev.davit.api.driver.GroupNetwork;
import dev.davit.api.extension.NetworkHolder;
import dev.davit.api.hook.AllocationContext;
import dev.davit.api.hook.AllocationHook;
import dev.davit.api.job.Task;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Keeps one allocation's network, from before its first task until after its last. */
final class GroupHook implements AllocationHook {
  /** After a reboot, a container engine may well start later than the agent. */
  private static final Duration PATIENCE_WITH_HOLDER = Duration.ofMinutes(5);

  private final AllocationContext context;
  private final Networks networks;
  private final String id;
  private final Connection connection;

  /** The allocation's tasks call in too. */
  private final Lock lock = new ReentrantLock();

  GroupHook(AllocationContext context, Networks networks) {
    this.context = context;
    this.networks = networks;
    this.id = context.allocation().id();
    this.connection = networks.connectionOf(id);
  }

  @Override
  public void prerun() throws Exception {
    networks.groups().put(id, this);
    var _ = readyFor("");
  }

  @Override
  public void resume() throws Exception {
    connection.network().ifPresent(this::share);
    networks.groups().put(id, this);
  }

  /** The network for a task of this driver, which is made anew if it has been lost. */
  GroupNetwork readyFor(String driver) throws Exception {
    lock.lockInterruptibly();
    try {
      Set<String> holders = networks.node().extensions(NetworkHolder.class).keySet();
      Optional<GroupNetwork> intact = connection.network();
      // Other tasks need not wait for a holder that is away: the namespace outlives it.
      GroupNetwork network =
          intact.isPresent() && !holders.contains(driver) ? intact.get() : renew(intact, holders);
      share(network);
      return network;
    } finally {
      lock.unlock();
    }
  }

  private GroupNetwork renew(Optional<GroupNetwork> intact, Set<String> holders) throws Exception {
    Wish wish = new Wish(context.allocation(), context.environment());
    String holder = wish.isIsolated() ? holderAmong(holders) : "";
    GroupNetwork held = GroupNetwork.HOST;
    if (!holder.isEmpty()) {
      String hostname = wish.hostname().orElse(id.substring(0, Math.min(8, id.length())));
      connection.noteHolder(holder);
      held = hold(holder, hostname).withHostname(hostname);
      if (intact.isPresent() && connection.isIn(held)) {
        return intact.get();
      }
    }
    Optional<String> address = connection.lastAddress();
    connection.disconnect();
    return connection.connect(wish, Wiring.of(wish, networks.settings(), address), held);
  }

  /** Empty if every driver can join a namespace of the hook's own. */
  private String holderAmong(Set<String> holders) throws Exception {
    List<String> used =
        context.allocation().group().tasks().stream()
            .map(Task::driver)
            .filter(holders::contains)
            .distinct()
            .toList();
    if (used.size() > 1) {
      throw PluginException.fatal(
          "the drivers %s can each use only a network of their own making; put their tasks in separate groups"
              .formatted(String.join(" and ", used)));
    }
    return used.isEmpty() ? connection.holder() : used.getFirst();
  }

  private GroupNetwork hold(String holder, String hostname) throws Exception {
    Instant deadline = networks.node().clock().instant().plus(PATIENCE_WITH_HOLDER);
    Backoff backoff = new Backoff();
    while (true) {
      try {
        return networks.node().extension(NetworkHolder.class, holder).holdNetwork(id, hostname);
      } catch (PluginException e) {
        if (!e.isRecoverable() || networks.node().clock().instant().isAfter(deadline)) {
          throw e;
        }
        if (!backoff.hasBegun()) {
          context.emit(
              EventTypes.WAITING,
              "Waiting for " + holder + " to make the group's network: " + e.getMessage());
        }
        backoff.pause();
      }
    }
  }

  private void share(GroupNetwork network) {
    if (!context.shared(GroupNetwork.KEY).equals(Optional.of(network))) {
      context.share(GroupNetwork.KEY, network);
    }
  }

  @Override
  public void postrun() throws Exception {
    lock.lockInterruptibly();
    try {
      networks.groups().remove(id, this);
      connection.disconnect();
      String holder = connection.holder();
      if (!holder.isEmpty()) {
        networks.node().extension(NetworkHolder.class, holder).releaseNetwork(id);
      }
      connection.forget();
    } finally {
      lock.unlock();
    }
  }

  /** Waits for a task's call, which has been interrupted, so that the successor works alone. */
  @Override
  public void detach() throws InterruptedException {
    lock.lockInterruptibly();
    try {
      networks.groups().remove(id, this);
    } finally {
      lock.unlock();
    }
  }
}
