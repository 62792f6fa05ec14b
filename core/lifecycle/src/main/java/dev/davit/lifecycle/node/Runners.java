package dev.davit.lifecycle.node;

import dev.davit.api.Node;
import dev.davit.api.cluster.Cluster;
import dev.davit.api.extension.Peer;
import dev.davit.api.records.Records;
import dev.davit.config.AgentConfig;
import dev.davit.lifecycle.LocalAllocation;
import dev.davit.lifecycle.LocalNode;
import dev.davit.lifecycle.PeerLink;
import dev.davit.lifecycle.journal.AllocationJournal;
import dev.davit.lifecycle.journal.Journal;
import dev.davit.lifecycle.machine.Assignment;
import dev.davit.lifecycle.machine.Input;
import dev.davit.lifecycle.plugins.Broker;
import dev.davit.lifecycle.plugins.PluginHost;
import dev.davit.lifecycle.plugins.Roster;
import dev.davit.lifecycle.plugins.RunningPlugin;
import dev.davit.lifecycle.runner.AllocationRunner;
import dev.davit.lifecycle.runner.Surroundings;
import dev.davit.lifecycle.runner.Tally;
import dev.davit.lifecycle.runner.TaskMetrics;
import dev.davit.monitor.MetricSource;
import dev.davit.monitor.Metrics;
import dev.davit.store.AllocationRecord;
import dev.davit.store.KeyFile;
import dev.davit.store.NodeRecord;
import dev.davit.store.State;
import dev.davit.store.Store;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The node's allocations, each with its runner. */
final class Runners implements LocalNode, MetricSource, PluginHost, Surroundings.Listener {
  /** In bytes. With less, a disk counts as full. */
  private static final long LEAST_ROOM = 1 << 20;

  private final AgentConfig config;
  private final ThisNode node;
  private final Surroundings around;
  private final Map<String, AllocationRunner> runners = new ConcurrentHashMap<>();
  private final Set<String> damaged = ConcurrentHashMap.newKeySet();
  private final KeyFile clusterKey;
  private final RemoteSweeper sweeper;
  private volatile @Nullable StoreLink link;

  Runners(AgentConfig config, InstantSource clock, Roster roster, Journal journal)
      throws IOException {
    this.config = config;
    this.clusterKey = KeyFile.ofCluster(config.dataDir());
    this.node = new ThisNode(config, roster, () -> !journal.isEmpty());
    StoredLines lines = new StoredLines(() -> Optional.ofNullable(link).map(StoreLink::store));
    this.sweeper = new RemoteSweeper(node.id(), roster, lines);
    this.around =
        new Surroundings(
            node,
            node.bootId(),
            config.dataDir().resolve("alloc"),
            Set.copyOf(config.client().requiredHooks()),
            config.client().hostEnvironment(),
            node::value,
            clock,
            roster,
            journal,
            lines,
            new Tally(),
            this);
  }

  /** Takes up what the last agent left. */
  void recover() {
    AllocationJournal.Contents contents = AllocationJournal.load(around.journal());
    damaged.addAll(contents.damaged());
    for (AllocationJournal.Entry entry : contents.entries()) {
      AllocationRunner runner = new AllocationRunner(entry, around);
      runners.put(runner.id(), runner);
      runner.post(new Input.Rebooted(around.bootId()));
    }
  }

  /** Brings one allocation in line with the store. Called on one thread at a time. */
  void follow(String id, State state) {
    AllocationRunner runner = runners.get(id);
    AllocationRecord record = state.get(Table.ALLOCATIONS, id).map(Stored::value).orElse(null);
    if (record == null || !record.nodeId().equals(node.id())) {
      if (runner != null) {
        runner.remove();
      }
      return;
    }
    Assignment assignment = assignment(record, state);
    if (runner == null) {
      boolean wasHere = damaged.remove(id);
      if (!wasHere && state.reportedPhaseOf(id).isTerminal()) {
        return;
      }
      runner = AllocationRunner.of(assignment, around);
      runners.put(id, runner);
      if (wasHere || state.get(Table.STATUSES, id).isPresent()) {
        // Its tasks may have run, so starting them afresh could run them twice.
        runner.post(
            new Input.SetupFailed("the node's record of this allocation is damaged or lost"));
      }
    }
    if (record.absence() != null) {
      // The scheduler waits to hear how it is now.
      statusChanged(runner);
    }
    boolean stop = record.desired() == AllocationRecord.Desired.STOP;
    String reason = record.desiredReason().isEmpty() ? "No longer wanted" : record.desiredReason();
    runner.confirm(
        assignment, stop ? Optional.of(new Input.Kill(reason, false)) : Optional.empty());
  }

  private Assignment assignment(AllocationRecord record, State state) {
    return new Assignment(
        record.id(),
        record.name(),
        record.index(),
        state.get(Table.JOB_VERSIONS, record.jobVersionKey()).orElseThrow().value().job(),
        record.jobVersion(),
        record.group(),
        record.ports(),
        record.cores(),
        record.devices(),
        record.neededHooks(),
        config.client().maxKillTimeout(),
        record.rollout().deploymentId(),
        record.rollout().canary(),
        record.lineage().previousId(),
        Inheritance.source(record, state),
        state.isMigrant(record));
  }

  /** Makes room by removing allocations whose end the store knows of, oldest first. */
  void collectGarbage(State state) {
    List<AllocationRunner> staying =
        runners.size() <= config.client().gcMaxAllocs()
            ? List.of()
            : runners.values().stream().filter(runner -> !runner.isLeaving()).toList();
    staying.stream()
        .flatMap(runner -> state.get(Table.STATUSES, runner.id()).stream())
        .filter(status -> status.value().phase().isTerminal())
        .filter(status -> !Inheritance.isAwaited(status.value().allocationId(), state))
        .sorted(Comparator.comparing(status -> status.value().modified()))
        .limit(Math.max(0, staying.size() - config.client().gcMaxAllocs()))
        .flatMap(status -> Stream.ofNullable(runners.get(status.value().allocationId())))
        .forEach(AllocationRunner::remove);
  }

  RemoteSweeper sweeper() {
    return sweeper;
  }

  Collection<AllocationRunner> all() {
    return runners.values();
  }

  /** Empty while plugins are starting or stopping, when it would understate the node. */
  Optional<NodeRecord> record() {
    // Asked twice, since plugins may finish arriving or begin leaving while the record is made.
    if (!around.roster().isOpen()) {
      return Optional.empty();
    }
    NodeRecord record = node.toRecord();
    return around.roster().isOpen() ? Optional.of(record) : Optional.empty();
  }

  void setLink(@Nullable StoreLink link) {
    this.link = link;
  }

  void setPeerLink(@Nullable PeerLink peers) {
    node.setPeerLink(peers);
    // An agent that is stopping keeps its address in the store, rather than write once more.
    if (peers != null) {
      pluginsChanged();
    }
  }

  @Override
  public void statusChanged(AllocationRunner runner) {
    Optional.ofNullable(link).ifPresent(store -> store.report(runner));
  }

  @Override
  public void pluginsChanged() {
    Optional.ofNullable(link).ifPresent(StoreLink::reportNode);
    sweeper.pluginsChanged();
  }

  @Override
  public void removed(AllocationRunner runner) {
    runners.remove(runner.id());
  }

  @Override
  public String id() {
    return node.id();
  }

  @Override
  public String address() {
    return node.address();
  }

  @Override
  public Optional<LocalAllocation> allocation(String allocationId) {
    return Optional.ofNullable(runners.get(allocationId)).map(AllocationRunner::controls);
  }

  @Override
  public List<LocalAllocation> allocations() {
    return runners.values().stream().map(AllocationRunner::controls).toList();
  }

  @Override
  public Optional<String> trouble() {
    if (config.dataDir().toFile().getUsableSpace() < LEAST_ROOM) {
      return Optional.of("the data folder's disk is full, or gone");
    }
    if (around.journal().isHeldUp()) {
      return Optional.of("the node's journal cannot be written");
    }
    return around.roster().isOpen()
        ? Optional.empty()
        : Optional.of("the agent is starting or stopping");
  }

  @Override
  public void report(Metrics metrics) throws InterruptedException {
    around.tally().report(metrics);
    metrics.timings(
        "davit_journal_write", "Writes to the node's journal", around.journal().timings());
    for (RunningPlugin plugin : around.roster().running()) {
      metrics.gauge(
          "davit_plugin_available",
          "1 if a running driver or hook takes new work.",
          plugin.unavailable().isEmpty() ? 1 : 0,
          "plugin",
          plugin.name());
    }
    new TaskMetrics(runners.values()).report(metrics);
  }

  @Override
  public Node node() {
    return node;
  }

  @Override
  public Map<String, String> options() {
    return config.client().options();
  }

  @Override
  public KeyFile nodeKey() {
    return around.journal().keyFile();
  }

  @Override
  public Path stateDirectory(String plugin) {
    try {
      return Files.createDirectories(
          config.dataDir().resolve("plugins").resolve(plugin),
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Override
  public InstantSource clock() {
    return around.clock();
  }

  @Override
  public Cluster cluster() {
    return new StoredCluster(() -> Optional.ofNullable(link).map(StoreLink::store));
  }

  @Override
  public Records records(RunningPlugin plugin) {
    return new PluginRecords(this::store, clusterKey, plugin);
  }

  private Optional<Store> store() {
    return Optional.ofNullable(link).map(StoreLink::store);
  }

  @Override
  public int newestRecordFormat(String plugin) {
    return Stream.ofNullable(link)
        .flatMap(
            store -> store.store().state().withPrefix(Table.PLUGIN_RECORDS, plugin + "/").stream())
        .mapToInt(record -> record.value().stateFormat())
        .max()
        .orElse(0);
  }

  @Override
  public Broker broker() {
    return new Broker(around.roster());
  }

  @Override
  public Peer peer(String plugin) {
    return broker().peer(plugin);
  }

  @Override
  public Peer peer(String nodeId, String plugin) {
    return nodeId.equals(id()) ? peer(plugin) : new DistantPeer(node::peerLink, nodeId, plugin);
  }

  @Override
  public boolean knowsAttempt(String attemptId) {
    for (AllocationRunner runner : runners.values()) {
      if (runner.hasAttempt(attemptId)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean knowsAllocation(String allocationId) {
    return runners.containsKey(allocationId);
  }

  @Override
  public List<User> usersOf(String plugin) {
    List<User> users = new ArrayList<>();
    runners.values().forEach(runner -> runner.addUsersOf(plugin, users));
    return users;
  }
}
