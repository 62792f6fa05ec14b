package dev.davit.testkit;

import dev.davit.api.Background;
import dev.davit.api.Device;
import dev.davit.api.HostNetwork;
import dev.davit.api.HostVolume;
import dev.davit.api.Node;
import dev.davit.api.PluginContext;
import dev.davit.api.data.Data;
import dev.davit.api.extension.Extension;
import dev.davit.api.extension.Peer;
import dev.davit.api.files.Directory;
import dev.davit.api.records.Records;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** A node whose settings, journal and time a test sets. Its clock moves only when told to. */
public final class FakePluginContext implements PluginContext {
  private record Machine(
      String id,
      String bootId,
      String name,
      String region,
      String datacenter,
      Map<String, String> attributes,
      Map<String, String> meta)
      implements Node {}

  private final Path stateDirectory;
  private final Map<String, String> options = new ConcurrentHashMap<>();
  private final Set<String> attempts = ConcurrentHashMap.newKeySet();
  private final Set<String> allocations = ConcurrentHashMap.newKeySet();
  private final FakeThreads threads = new FakeThreads();
  private final String nodeId;
  private final Records records;
  private final FakeCluster cluster;
  private final Map<String, Extension> extensions = new ConcurrentHashMap<>();
  private final Map<String, Path> folders = new ConcurrentHashMap<>();
  private final Map<String, Peer> peers = new ConcurrentHashMap<>();
  private volatile Data settings = Data.EMPTY;
  private final AtomicInteger boots = new AtomicInteger();
  private volatile Instant now = Instant.EPOCH;
  private volatile String unavailable = "";
  private volatile Map<String, String> attributes = Map.of();
  private volatile List<Device> devices = List.of();
  private volatile List<HostNetwork> hostNetworks = List.of();
  private volatile List<HostVolume> hostVolumes = List.of();

  /** Does not create the folder. */
  public FakePluginContext(Path stateDirectory) {
    this(stateDirectory, "id", new FakeRecords(), new FakeCluster());
  }

  /** One of several nodes, which are given the same records and cluster. */
  public FakePluginContext(
      Path stateDirectory, String nodeId, Records records, FakeCluster cluster) {
    this.stateDirectory = stateDirectory;
    this.nodeId = nodeId;
    this.records = records;
    this.cluster = cluster;
    cluster.follow(records);
  }

  @Override
  public FakeCluster cluster() {
    return cluster;
  }

  /** Gives the node another boot id. */
  public void reboot() {
    boots.incrementAndGet();
  }

  /** No schema adds its defaults to these. */
  public void settings(Data given) {
    settings = given;
  }

  @Override
  public Data settings() {
    return settings;
  }

  /** The ids that the journal holds, as a set to change. */
  public Set<String> attempts() {
    return attempts;
  }

  /** The ids that the journal holds, as a set to change. */
  public Set<String> allocations() {
    return allocations;
  }

  public synchronized void advance(Duration time) {
    now = now.plus(time);
  }

  /** Why the plugin takes no work; empty if it does. */
  public String unavailable() {
    return unavailable;
  }

  public Map<String, String> reportedAttributes() {
    return attributes;
  }

  public List<Device> reportedDevices() {
    return devices;
  }

  public List<HostNetwork> reportedHostNetworks() {
    return hostNetworks;
  }

  public List<HostVolume> reportedHostVolumes() {
    return hostVolumes;
  }

  /** Ends the plugin's threads, as a detach does. Fails if one has failed, or does not end. */
  public void endThreads() throws InterruptedException {
    threads.end();
  }

  @Override
  public Node node() {
    return new Machine(
        nodeId,
        "boot-" + boots,
        "node",
        "global",
        "dc1",
        Map.of("cpu.frequency", "2000"),
        Map.of());
  }

  /** A map to change. */
  @Override
  public Map<String, String> nodeOptions() {
    return options;
  }

  @Override
  public Path stateDirectory() {
    return stateDirectory;
  }

  /** It only keeps a test from finding the plain text. */
  @Override
  public byte[] seal(byte[] plain) {
    return Base64.getEncoder().encode(plain);
  }

  @Override
  public Optional<byte[]> unseal(byte[] sealed) {
    try {
      return Optional.of(Base64.getDecoder().decode(sealed));
    } catch (IllegalArgumentException _) {
      return Optional.empty();
    }
  }

  @Override
  public Records records() {
    return records;
  }

  /** Stands for another plugin, whose calls are then made directly. */
  public void offer(String name, Extension extension) {
    extensions.put(name, extension);
  }

  /** Unlike the core's, it must have been offered before. */
  @Override
  public <E extends Extension> E extension(Class<E> type, String name) {
    return Objects.requireNonNull(extensions(type).get(name), "the test has not offered " + name);
  }

  @Override
  public <E extends Extension> Map<String, E> extensions(Class<E> type) {
    Map<String, E> found = new TreeMap<>();
    extensions.forEach(
        (name, extension) -> {
          if (type.isInstance(extension)) {
            found.put(name, type.cast(extension));
          }
        });
    return found;
  }

  /** Stands for this plugin on a node, whose calls are then made directly. */
  public void offerPeer(String nodeId, Peer peer) {
    peers.put(nodeId, peer);
  }

  /** Unlike the core's, it must have been offered before. */
  @Override
  public Peer peer(String nodeId) {
    return Objects.requireNonNull(peers.get(nodeId), "the test has offered no peer on " + nodeId);
  }

  @Override
  public InstantSource clock() {
    return () -> now;
  }

  @Override
  public void spawn(String name, Background work) {
    threads.spawn(name, work);
  }

  @Override
  public void reportUnavailable(String reason) {
    unavailable = reason;
  }

  @Override
  public void reportAvailable() {
    unavailable = "";
  }

  @Override
  public void reportAttributes(Map<String, String> reported) {
    attributes = Map.copyOf(reported);
  }

  @Override
  public void reportDevices(List<Device> reported) {
    devices = List.copyOf(reported);
  }

  @Override
  public void reportHostNetworks(List<HostNetwork> reported) {
    hostNetworks = List.copyOf(reported);
  }

  @Override
  public void reportHostVolumes(List<HostVolume> reported) {
    hostVolumes = List.copyOf(reported);
  }

  @Override
  public boolean knowsAttempt(String attemptId) {
    return attempts.contains(attemptId);
  }

  @Override
  public boolean knowsAllocation(String allocationId) {
    return allocations.contains(allocationId);
  }

  /** Makes the node know an allocation, with this folder. */
  public void holdAllocation(String allocationId, Path folder) {
    allocations().add(allocationId);
    folders.put(allocationId, folder);
  }

  @Override
  public Optional<Directory> allocationDirectory(String allocationId) {
    return Optional.ofNullable(folders.get(allocationId)).map(Directory::of);
  }
}
