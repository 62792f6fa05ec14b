package dev.davit.hook.csi;

import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.files.Directory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The plugins on this node. Each is probed, and what is found is kept in the store. */
final class Endpoints implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Endpoints.class);
  private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(20);

  private final PluginContext context;
  private final Settings settings;
  private final Folders folders;
  private final Catalog catalog;
  private final Workers workers;
  private final DataFiles files;
  private final Map<String, Local> locals = new ConcurrentHashMap<>();
  private final Turns calls = new Turns();
  private final Turns changes = new Turns();
  private volatile @Nullable Runnable onFirstUse;
  private @Nullable Grpc grpc;
  private boolean closed;

  /** An endpoint with what its last probe found. */
  record Local(Endpoint endpoint, Instance instance) {}

  Endpoints(
      PluginContext context, Settings settings, Folders folders, Catalog catalog, Workers workers)
      throws IOException {
    this.context = context;
    this.settings = settings;
    this.folders = folders;
    this.catalog = catalog;
    this.workers = workers;
    this.files = new DataFiles(folders.endpoints());
    files.readAll().forEach(data -> note(new Endpoint(data)));
    settings.external().forEach(this::note);
    if (!locals.isEmpty()) {
      Files.createDirectories(folders.endpoints());
    }
  }

  private void note(Endpoint endpoint) {
    locals.putIfAbsent(
        endpoint.key(), new Local(endpoint, endpoint.unexamined(context.node().id())));
  }

  /** Probes from now on. Runs {@code inUse} if this node has, gets or ever had a plugin. */
  void watchAll(Runnable inUse) {
    onFirstUse = inUse;
    if (Files.exists(folders.endpoints())) {
      inUse.run();
      workers.once("csi-retract", this::retractStale);
    }
    locals.keySet().forEach(this::watch);
  }

  /** Makes the folders of a plugin's task, and gives their paths. */
  Data add(Data description) throws IOException, InterruptedException {
    Endpoint endpoint = new Endpoint(description);
    Path sockets = folders.sockets(endpoint.key());
    Path mounts = folders.mounts(endpoint.plugin());
    try (var _ = changes.take(endpoint.plugin())) {
      files.write(endpoint.key(), description);
      note(endpoint);
      // The task may be any user; the hook's own folder keeps others out.
      Directory.of(sockets).createFolder("", 0777);
      Directory.of(sockets).delete(PluginTasks.SOCKET);
      Files.createDirectories(mounts);
      if (endpoint.isNode() && description.has("mounts_seen_at")) {
        MountTable.share(mounts);
      }
    }
    Runnable inUse = onFirstUse;
    if (inUse != null) {
      inUse.run();
      watch(endpoint.key());
    }
    return Data.of(Map.of("sockets", sockets.toString(), "mounts", mounts.toString()));
  }

  void remove(String key) throws IOException, InterruptedException, PluginException {
    try (var _ = changes.take("probe " + key)) {
      Local local = locals.get(key);
      if (local != null) {
        catalog.delete(local.instance());
        Directory.of(folders.sockets(key)).delete("");
        tidy(local.endpoint().plugin(), key);
        files.delete(key);
        locals.remove(key);
      }
    }
  }

  /** Takes down a plugin's shared mount, unless it is still needed by more than one that leaves. */
  void tidy(String plugin, String leaving) throws IOException, InterruptedException {
    Path mounts = folders.mounts(plugin);
    try (var _ = changes.take(plugin)) {
      if (of(plugin).allMatch(local -> local.endpoint().key().equals(leaving))
          && !MountTable.holdsMounts(mounts)) {
        MountTable.unshare(mounts);
        Folders.removeIfEmpty(mounts);
      }
    }
  }

  /** A plugin's node service, which is probed again if it was last found unhealthy. */
  Local nodeService(String plugin) throws InterruptedException, PluginException {
    String trouble = "is not running on this node";
    for (Local known :
        of(plugin)
            .filter(local -> local.endpoint().isNode())
            .sorted(Comparator.comparing(local -> !local.instance().isHealthy()))
            .toList()) {
      Instance instance =
          known.instance().isHealthy()
              ? known.instance()
              : new Instance(probe(known.endpoint().key()));
      if (!instance.isHealthy()) {
        trouble = "is unhealthy on this node: " + instance.trouble();
      } else if (instance.isNode()) {
        return new Local(known.endpoint(), instance);
      }
    }
    throw PluginException.recoverable("the CSI plugin \"" + plugin + "\" " + trouble);
  }

  Line line(String key) {
    return line(key, settings.callTimeout());
  }

  private Line line(String key, Duration timeout) {
    return (method, volume, request) -> {
      Local local = locals.get(key);
      if (local == null) {
        throw new CallFailure(CallFailure.UNAVAILABLE, "it has stopped");
      }
      try (var _ =
          calls.take(local.endpoint().plugin() + "\0" + (volume.isEmpty() ? "\0" + key : volume))) {
        return grpc().call(local.endpoint().socket(folders), method, request, timeout);
      }
    };
  }

  /** Gives the instance as it is now. */
  Data probe(String key) throws InterruptedException {
    try (var _ = changes.take("probe " + key)) {
      Local local = locals.get(key);
      if (local == null) {
        return Data.EMPTY.with("trouble", "it has stopped");
      }
      Instance found = examine(local);
      locals.put(key, new Local(local.endpoint(), found));
      if (local.instance().isHealthy() && !found.isHealthy()) {
        LOG.info("The CSI plugin {} is no longer healthy: {}", found.plugin(), found.trouble());
      }
      try {
        catalog.put(found);
      } catch (PluginException away) {
        LOG.debug("The next probe of {} will be recorded: {}", found.plugin(), away.getMessage());
      }
      return found.data();
    }
  }

  private Instance examine(Local local) throws InterruptedException {
    Fingerprint fingerprint = new Fingerprint(line(local.endpoint().key(), PROBE_TIMEOUT));
    try {
      fingerprint.probe();
      return local.instance().isHealthy()
          ? local.instance()
          : fingerprint.take(local.endpoint(), context.node().id());
    } catch (CallFailure failure) {
      return local.instance().troubled(failure.getMessage() + " (" + failure.code() + ")");
    }
  }

  private void watch(String key) {
    workers.once(
        "csi-probe-" + key,
        () -> {
          for (Local local = locals.get(key); local != null; local = locals.get(key)) {
            String allocation = local.endpoint().allocation();
            if (allocation.isEmpty() || context.knowsAllocation(allocation)) {
              probe(key);
            } else {
              removeLeftover(key);
            }
            Thread.sleep(settings.probeInterval());
          }
        });
  }

  private void removeLeftover(String key) throws InterruptedException {
    try {
      remove(key);
    } catch (IOException | PluginException e) {
      LOG.debug("Cannot yet remove the CSI endpoint {}: {}", key, e.getMessage());
    }
  }

  /** Removes the records of plugins that the settings no longer name. */
  private void retractStale() throws InterruptedException {
    for (int failures = 0; true; failures++) {
      try {
        for (Instance instance : catalog.recordedInstances()) {
          if (instance.node().equals(context.node().id()) && !locals.containsKey(instance.key())) {
            catalog.delete(instance);
          }
        }
        return;
      } catch (PluginException _) {
        Thread.sleep(settings.pauseAfter(failures));
      }
    }
  }

  private Stream<Local> of(String plugin) {
    return locals.values().stream().filter(local -> local.endpoint().plugin().equals(plugin));
  }

  private synchronized Grpc grpc() throws CallFailure {
    if (closed) {
      throw new CallFailure(CallFailure.UNAVAILABLE, "the hook \"csi\" is not running");
    }
    if (grpc == null) {
      grpc = new Grpc();
    }
    return grpc;
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (grpc != null) {
      grpc.close();
    }
  }
}
