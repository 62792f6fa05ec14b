package dev.davit.lifecycle.plugins;

import dev.davit.api.Background;
import dev.davit.api.Device;
import dev.davit.api.HostNetwork;
import dev.davit.api.HostVolume;
import dev.davit.api.Node;
import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.cluster.Cluster;
import dev.davit.api.data.Data;
import dev.davit.api.extension.Extension;
import dev.davit.api.extension.Peer;
import dev.davit.api.files.Directory;
import dev.davit.api.records.Records;
import dev.davit.lifecycle.LocalAllocation;
import dev.davit.lifecycle.machine.Saved;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One plugin from its start until it is detached. Nothing else in the core may hold a plugin. */
public final class RunningPlugin {
  private static final Logger LOG = LoggerFactory.getLogger(RunningPlugin.class);
  private static final AtomicLong GENERATIONS = new AtomicLong();
  private static final Duration THREADS_END_WITHIN = Duration.ofSeconds(2);

  private static final int DEADLINES_LEFT_UNASKED = 10;

  /** A hook that this plugin made. */
  public interface Attachment {
    /** Interrupts its threads, and completes when they have ended. */
    CompletableFuture<?> endThreads();

    /** The plugin's own part of detaching. */
    void detach() throws Exception;

    /** Cuts it off from the core, whether it has detached or not. */
    void sever();
  }

  private final long generation = GENERATIONS.incrementAndGet();
  private final Offer offer;
  private final String bundle;
  private final PluginHost host;
  private final Duration deadline;
  private final Guard guard;
  private final LentThreads threads;
  private final Set<Attachment> attachments = ConcurrentHashMap.newKeySet();
  private volatile String unavailable = "";
  private volatile Map<String, String> attributes = Map.of();
  private volatile List<Device> devices = List.of();
  private volatile List<HostNetwork> hostNetworks = List.of();
  private volatile List<HostVolume> hostVolumes = List.of();
  private volatile boolean onTrial;
  private volatile Instant unaskedUntil = Instant.MIN;

  RunningPlugin(Offer offer, PluginHost host, Duration deadline) {
    this.offer = offer;
    this.bundle = Offer.label(offer.bundle());
    this.host = host;
    this.deadline = deadline;
    this.guard = new Guard(bundle, deadline);
    this.threads = new LentThreads(bundle);
  }

  /** Tells this start of the plugin from every other, without keeping it in memory. */
  public long generation() {
    return generation;
  }

  public Offer offer() {
    return offer;
  }

  public String name() {
    return offer.name();
  }

  /** Its bundle's name and version. */
  public String bundle() {
    return bundle;
  }

  public Guard guard() {
    return guard;
  }

  /**
   * A question for a task that can do without this plugin. One that gets no answer spares the next
   * tasks the same wait.
   */
  public boolean askInPassing(Callable<Boolean> question)
      throws PluginFailure, RetiredException, InterruptedException {
    Instant asked = host.clock().instant();
    if (asked.isBefore(unaskedUntil)) {
      throw new PluginFailure("it has just left another task waiting (in bundle " + bundle + ")");
    }
    try {
      return guard.call(question);
    } catch (PluginFailure failure) {
      Instant now = host.clock().instant();
      if (!now.isBefore(asked.plus(deadline))) {
        unaskedUntil = now.plus(deadline.multipliedBy(DEADLINES_LEFT_UNASKED));
      }
      throw failure;
    }
  }

  /** Why it takes no new work; empty if it does. */
  public String unavailable() {
    return unavailable;
  }

  public Map<String, String> attributes() {
    return attributes;
  }

  public List<Device> devices() {
    return devices;
  }

  public List<HostNetwork> hostNetworks() {
    return hostNetworks;
  }

  public List<HostVolume> hostVolumes() {
    return hostVolumes;
  }

  /** Whether its predecessor may yet get the work back. */
  public boolean isOnTrial() {
    return onTrial;
  }

  void setOnTrial(boolean onTrial) {
    this.onTrial = onTrial;
  }

  public void attach(Attachment attachment) throws RetiredException {
    attachments.add(attachment);
    if (guard.isClosed()) {
      attachments.remove(attachment);
      throw new RetiredException();
    }
  }

  public void release(Attachment attachment) {
    attachments.remove(attachment);
  }

  /** Brings saved data into this plugin's format. Calls the plugin, so it needs the guard. */
  public Saved read(Saved saved) throws Exception {
    int format = offer.stateFormat();
    requireReadable(saved.format());
    return saved.equals(Saved.NOTHING) || saved.format() == format
        ? saved
        : new Saved(
            format, Objects.requireNonNull(offer.plugin().migrate(saved.format(), saved.data())));
  }

  void requireReadable(int savedFormat) throws PluginFailure {
    if (savedFormat > offer.stateFormat()) {
      throw new PluginFailure(
          "bundle %s reads state up to format %d, but a newer version has saved format %d"
              .formatted(bundle, offer.stateFormat(), savedFormat));
    }
  }

  void start(Data writtenSettings) throws PluginFailure, InterruptedException {
    Data settings;
    try {
      settings =
          offer
              .descriptor()
              .map(schema -> schema.settings(writtenSettings))
              .orElse(writtenSettings);
    } catch (IllegalArgumentException mistakes) {
      throw new PluginFailure("its settings are wrong: " + mistakes.getMessage());
    }
    invoke(guard, () -> offer.plugin().start(new Context(settings)));
  }

  void recovered() throws InterruptedException {
    invokeOrLog(guard, "sweep up leftovers", offer.plugin()::recovered);
  }

  /** Runs the core's own work for as long as this plugin is started. */
  void spawn(String name, Background work) {
    threads.spawn(name, work);
  }

  /** Ends its calls and threads, then detaches its hooks and itself. */
  void retire() throws InterruptedException {
    guard.close();
    List<Attachment> hooks = List.copyOf(attachments);
    attachments.clear();
    List<CompletableFuture<?>> ending = new ArrayList<>(List.of(threads.end()));
    hooks.forEach(hook -> ending.add(hook.endThreads()));
    Guard farewell = new Guard(bundle, deadline);
    try {
      Parallel.forEach(hooks, hook -> invokeOrLog(farewell, "detach a hook", hook::detach));
      invokeOrLog(farewell, "detach", offer.plugin()::detach);
    } finally {
      hooks.forEach(Attachment::sever);
      farewell.close();
    }
    if (!Futures.await(Futures.all(ending), THREADS_END_WITHIN)) {
      LOG.warn("Some threads of bundle {} ignore interruption, and keep it in memory", bundle);
    }
  }

  private void invokeOrLog(Guard through, String what, Background body)
      throws InterruptedException {
    try {
      invoke(through, body);
    } catch (PluginFailure failure) {
      LOG.warn("Plugin {} could not {}: {}", name(), what, failure.getMessage());
    }
  }

  private void invoke(Guard through, Background body) throws PluginFailure, InterruptedException {
    try {
      through.call(
          () -> {
            body.run();
            return true;
          });
    } catch (RetiredException _) {
      LOG.debug("Plugin {} was detached during a call", name());
    }
  }

  private final class Context implements PluginContext {
    private final Data settings;

    Context(Data settings) {
      this.settings = settings;
    }

    @Override
    public Node node() {
      return host.node();
    }

    @Override
    public Data settings() {
      return settings;
    }

    @Override
    public Map<String, String> nodeOptions() {
      return host.options();
    }

    @Override
    public Path stateDirectory() {
      return host.stateDirectory(name());
    }

    @Override
    public byte[] seal(byte[] plain) throws PluginException {
      return new PluginSeal(host.nodeKey(), name()).seal(plain);
    }

    @Override
    public Optional<byte[]> unseal(byte[] sealed) throws PluginException {
      return new PluginSeal(host.nodeKey(), name()).unseal(sealed);
    }

    @Override
    public InstantSource clock() {
      return host.clock();
    }

    @Override
    public void spawn(String name, Background work) {
      threads.spawn(name, work);
    }

    @Override
    public void reportUnavailable(String reason) {
      unavailable = reason.isEmpty() ? "it gives no reason" : reason;
      host.pluginsChanged();
    }

    @Override
    public void reportAvailable() {
      unavailable = "";
      host.pluginsChanged();
    }

    @Override
    public void reportAttributes(Map<String, String> reported) {
      attributes = Map.copyOf(reported);
      host.pluginsChanged();
    }

    @Override
    public void reportDevices(List<Device> reported) {
      devices = List.copyOf(reported);
      host.pluginsChanged();
    }

    @Override
    public void reportHostNetworks(List<HostNetwork> reported) {
      hostNetworks = List.copyOf(reported);
      host.pluginsChanged();
    }

    @Override
    public void reportHostVolumes(List<HostVolume> reported) {
      hostVolumes = List.copyOf(reported);
      host.pluginsChanged();
    }

    @Override
    public Cluster cluster() {
      return host.cluster();
    }

    @Override
    public Records records() {
      return host.records(RunningPlugin.this);
    }

    @Override
    public <E extends Extension> E extension(Class<E> type, String name) {
      return host.broker().standIn(type, name);
    }

    @Override
    public <E extends Extension> Map<String, E> extensions(Class<E> type)
        throws InterruptedException {
      return host.broker().all(type);
    }

    @Override
    public Peer peer(String nodeId) {
      return host.peer(nodeId, name());
    }

    @Override
    public boolean knowsAttempt(String attemptId) {
      return host.knowsAttempt(attemptId);
    }

    @Override
    public Optional<Directory> allocationDirectory(String allocationId) {
      return host.allocation(allocationId).map(LocalAllocation::directory);
    }

    @Override
    public boolean knowsAllocation(String allocationId) {
      return host.knowsAllocation(allocationId);
    }
  }
}
