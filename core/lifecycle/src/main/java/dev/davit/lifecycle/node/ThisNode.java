package dev.davit.lifecycle.node;

import dev.davit.api.Node;
import dev.davit.api.cluster.PlacementFilter;
import dev.davit.api.driver.Capability;
import dev.davit.config.AgentConfig;
import dev.davit.lifecycle.PeerLink;
import dev.davit.lifecycle.Plugins;
import dev.davit.lifecycle.plugins.Roster;
import dev.davit.lifecycle.plugins.RunningPlugin;
import dev.davit.store.NodeRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** What this node is and offers: the machine, the configuration, and what plugins report. */
final class ThisNode implements Node {
  /** The release whose job files are understood; jobs constrain on it. */
  private static final String NOMAD_VERSION = "1.11.3";

  private final AgentConfig config;
  private final Roster roster;
  private final String id;
  private final String bootId = Machine.bootId();
  private final String name;
  private final String address;
  private final NodeRecord.Amounts capacity;
  private final Map<String, String> fixedAttributes = Machine.attributes();
  private volatile @Nullable PeerLink peerLink;

  ThisNode(AgentConfig config, Roster roster, BooleanSupplier hasAllocations) throws IOException {
    AgentConfig.Client client = config.client();
    this.config = config;
    this.roster = roster;
    this.id = durableId(config.dataDir().resolve("node-id"), hasAllocations);
    this.name = client.name().isEmpty() ? Machine.hostname() : client.name();
    this.address = Machine.address(client.networkInterface());
    AgentConfig.Amounts set = client.capacity();
    long diskBytes = config.dataDir().toFile().getTotalSpace();
    this.capacity =
        new NodeRecord.Amounts(
            set.cpuMhz() > 0 ? set.cpuMhz() : Machine.cores() * Machine.mhzPerCore(),
            set.memoryMb() > 0 ? set.memoryMb() : Machine.memoryMb(),
            set.diskMb() > 0 ? set.diskMb() : diskBytes >> 20);
    fixedAttributes.put("cpu.totalcompute", Long.toString(capacity.cpuMhz()));
    fixedAttributes.put(
        "cpu.usablecompute", Long.toString(capacity.cpuMhz() - client.reserved().cpuMhz()));
    fixedAttributes.put("memory.totalbytes", Long.toString(capacity.memoryMb() << 20));
    fixedAttributes.put("unique.storage.bytestotal", Long.toString(diskBytes));
    fixedAttributes.put("unique.storage.volume", Files.getFileStore(config.dataDir()).name());
    fixedAttributes.put("unique.network.ip-address", address);
    fixedAttributes.put("nomad.version", NOMAD_VERSION);
  }

  private static String durableId(Path file, BooleanSupplier hasAllocations) throws IOException {
    if (!Files.exists(file)) {
      if (hasAllocations.getAsBoolean()) {
        // Under a new id it would take them for another node's, and end their tasks.
        throw new IOException(
            file
                + " is missing, though the node has allocations. Put it back; or remove store.db*"
                + " and journal.db* too, which forgets every job and ends its tasks");
      }
      Path draft = file.resolveSibling("node-id.new");
      Files.writeString(
          draft,
          UUID.randomUUID() + "\n",
          StandardOpenOption.CREATE,
          StandardOpenOption.TRUNCATE_EXISTING,
          StandardOpenOption.SYNC);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
    try {
      return UUID.fromString(Files.readString(file).strip()).toString();
    } catch (IllegalArgumentException damaged) {
      throw new IOException(file + " should hold this node's id, a UUID", damaged);
    }
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public String bootId() {
    return bootId;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String region() {
    return config.region();
  }

  @Override
  public String datacenter() {
    return config.client().datacenter();
  }

  @Override
  public Map<String, String> meta() {
    return config.client().meta();
  }

  @Override
  public Map<String, String> attributes() {
    Map<String, String> attributes = new TreeMap<>();
    for (RunningPlugin plugin : roster.running()) {
      attributes.putAll(plugin.attributes());
      if (plugin.offer().is(Plugins.Kind.DRIVER) && statusOf(plugin).available()) {
        attributes.put("driver." + plugin.name(), "1");
        if (plugin.offer().capabilities().contains(Capability.MOUNTS)) {
          attributes.put("driver." + plugin.name() + ".mounts", "1");
        }
        if (plugin.offer().capabilities().contains(Capability.REMOTE)) {
          attributes.put(NodeRecord.remoteAttribute(plugin.name()), "1");
        }
      }
    }
    attributes.putAll(fixedAttributes);
    peerLink().ifPresent(link -> attributes.put(PeerLink.ATTRIBUTE, link.address()));
    return Collections.unmodifiableMap(attributes);
  }

  String address() {
    return address;
  }

  Optional<PeerLink> peerLink() {
    return Optional.ofNullable(peerLink);
  }

  void setPeerLink(@Nullable PeerLink peerLink) {
    this.peerLink = peerLink;
  }

  /** What a run-time reference such as {@code attr.cpu.arch} stands for. */
  Optional<String> value(String reference) {
    String key = reference.substring(reference.indexOf('.') + 1);
    return Optional.ofNullable(
        switch (reference) {
          case "node.unique.id" -> id;
          case "node.unique.name" -> name;
          case "node.region" -> region();
          case "node.datacenter" -> datacenter();
          case "node.class" -> config.client().nodeClass();
          case "node.pool" -> config.client().nodePool();
          case String _ when reference.startsWith("attr.") -> attributes().get(key);
          case String _ when reference.startsWith("meta.") -> meta().get(key);
          default -> null;
        });
  }

  NodeRecord toRecord() {
    AgentConfig.Client client = config.client();
    AgentConfig.Amounts reserved = client.reserved();
    Map<String, NodeRecord.PluginStatus> plugins = new TreeMap<>();
    roster.running().forEach(plugin -> plugins.put(plugin.name(), statusOf(plugin)));
    return new NodeRecord(
        id,
        name,
        datacenter(),
        client.nodePool(),
        client.nodeClass(),
        address,
        attributes(),
        meta(),
        capacity,
        new NodeRecord.Amounts(reserved.cpuMhz(), reserved.memoryMb(), reserved.diskMb()),
        Machine.cores(),
        new NodeRecord.Ports(
            client.minDynamicPort(), client.maxDynamicPort(), client.reservedPorts()),
        plugins);
  }

  private NodeRecord.PluginStatus statusOf(RunningPlugin plugin) {
    boolean driver = plugin.offer().is(Plugins.Kind.DRIVER);
    String reason = plugin.unavailable();
    List<String> allowed = listOption("driver.allowlist");
    if (driver && !allowed.isEmpty() && !allowed.contains(plugin.name())) {
      reason = "the agent's option driver.allowlist does not name it";
    } else if (driver && listOption("driver.denylist").contains(plugin.name())) {
      reason = "the agent's option driver.denylist names it";
    }
    return new NodeRecord.PluginStatus(
        driver,
        reason.isEmpty(),
        reason,
        plugin.devices(),
        plugin.hostVolumes(),
        plugin.hostNetworks(),
        plugin.offer().plugin() instanceof PlacementFilter);
  }

  private List<String> listOption(String option) {
    return Arrays.stream(config.client().options().getOrDefault(option, "").split(","))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .toList();
  }
}
