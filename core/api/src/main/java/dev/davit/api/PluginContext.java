package dev.davit.api;

import dev.davit.api.cluster.Cluster;
import dev.davit.api.data.Data;
import dev.davit.api.extension.Extension;
import dev.davit.api.extension.Peer;
import dev.davit.api.files.Directory;
import dev.davit.api.records.Records;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/**
 * What the node offers a started plugin. Safe for any thread; valid until the plugin detaches.
 *
 * <p>Only {@link #extensions} and the calls of what this hands out wait for others. A successor
 * gets a new context, with the same {@link #stateDirectory} and {@link #records}. Threads and
 * reports end with a swap, so each start makes its own.
 */
@ProviderType
public interface PluginContext {
  Node node();

  /** Its {@code plugin "NAME" { config { ... } }} block, with the defaults of its schema. */
  Data settings();

  /** The agent's {@code client { options = { ... } }}. */
  Map<String, String> nodeOptions();

  /** A private folder that outlives swaps and restarts. Its path may be long. */
  Path stateDirectory();

  /** Encrypts what may hold a secret, for a file. Only this plugin on this node can unseal it. */
  byte[] seal(byte[] plain) throws PluginException;

  /**
   * Empty if the bytes are damaged, or if another plugin or node has sealed them.
   *
   * @throws PluginException if only a newer Davit can read them
   */
  Optional<byte[]> unseal(byte[] sealed) throws PluginException;

  InstantSource clock();

  /** Runs work on a virtual thread, which is interrupted when the plugin detaches. */
  void spawn(String name, Background work);

  /** Says why the plugin cannot take new work, and how to mend that. Running work goes on. */
  void reportUnavailable(String reason);

  /** Takes back {@link #reportUnavailable}. A plugin starts out available. */
  void reportAvailable();

  /** Adds to the node's attributes, replacing those that this plugin gave before. */
  void reportAttributes(Map<String, String> attributes);

  /** Offers devices to jobs, replacing those before. For a {@code DeviceProvider}. */
  void reportDevices(List<Device> devices);

  /** Offers host volumes to jobs, replacing those that this plugin gave before. */
  void reportHostVolumes(List<HostVolume> volumes);

  /** Offers host networks to jobs' ports, replacing those that this plugin gave before. */
  void reportHostNetworks(List<HostNetwork> networks);

  /** Its own records in the cluster's store. */
  Records records();

  Cluster cluster();

  /**
   * A stand-in for the plugin of this name, through all its versions. Its calls wait while the
   * agent boots or that plugin is swapped, so make none from {@code start} or {@code resume}.
   */
  <E extends Extension> E extension(Class<E> type, String name);

  /** Stand-ins for the plugins that offer this now, by name. Waits until the agent has booted. */
  <E extends Extension> Map<String, E> extensions(Class<E> type) throws InterruptedException;

  /**
   * A stand-in for the plugin of this one's name on a node, which may be this node. That plugin
   * implements {@link Peer}.
   */
  Peer peer(String nodeId);

  /** Whether the journal holds this start attempt, as it does before a driver hears of it. */
  boolean knowsAttempt(String attemptId);

  /** Whether the journal holds this allocation, as it does before a hook hears of it. */
  boolean knowsAllocation(String allocationId);

  /** The folder of an allocation that this node holds, whether or not it has ended. */
  Optional<Directory> allocationDirectory(String allocationId);
}
