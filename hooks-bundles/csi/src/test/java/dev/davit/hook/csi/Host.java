package dev.davit.hook.csi;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.extension.Peer;
import dev.davit.api.hook.AllocationHook;
import dev.davit.api.hook.PreparedVolume;
import dev.davit.api.job.Volume;
import dev.davit.api.records.Records;
import dev.davit.example.csi.FolderPlugin;
import dev.davit.testkit.FakeHookContext;
import dev.davit.testkit.FakePluginContext;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;

/**
 * One node of a {@link Site}. It stands in for the core, which repeats what a restart cut short.
 */
final class Host {
  final String id;
  final List<Workload> workloads = new CopyOnWriteArrayList<>();
  private final Site site;
  private final String type;
  private final List<String> options = new ArrayList<>();
  private volatile boolean cutOff;
  private volatile FakePluginContext context;
  private volatile Csi csi;
  private FolderPlugin plugin;
  private String callTimeout = "1m";

  /** An allocation with one volume. */
  final class Workload {
    final FakeHookContext hook;
    final Data block;
    final CompletableFuture<Path> path = new CompletableFuture<>();
    volatile boolean ended;
    volatile boolean tornDown;
    private Thread call;

    private Workload(String name, Data block) {
      this.hook = new FakeHookContext(site.root.resolve(name));
      this.block = block;
      hook.volumes().add(block);
    }

    String name() {
      return hook.allocation().id();
    }

    Path await() throws Exception {
      return path.get(60, TimeUnit.SECONDS);
    }

    void awaitEvent(String text) {
      Site.until(() -> hook.events().stream().anyMatch(event -> event.contains(text)));
    }

    void end() throws InterruptedException {
      cancel();
      ended = true;
      site.cluster.putAllocation(name(), id, "complete");
      carryOn();
    }

    private void cancel() throws InterruptedException {
      call.interrupt();
      call.join();
    }

    private void carryOn() {
      AllocationHook instance = csi.create(hook);
      call = Thread.ofVirtual().start(() -> run(instance));
    }

    private void run(AllocationHook instance) {
      try {
        if (!ended && !path.isDone()) {
          instance.prerun();
          path.complete(hook.shared(PreparedVolume.key(new Volume(block))).orElseThrow().path());
        }
        while (ended && !tornDown) {
          try {
            instance.postrun();
            tornDown = true;
          } catch (PluginException failure) {
            hook.emit("Postrun", failure.getMessage());
            Thread.sleep(50);
          }
        }
      } catch (InterruptedException | InterruptedIOException _) {
        // The next instance does it again.
      } catch (Exception failure) {
        if (!Thread.currentThread().isInterrupted()) {
          path.completeExceptionally(failure);
        }
      }
    }
  }

  Host(Site site, String id, String type, String... more) throws Exception {
    this.site = site;
    this.id = id;
    this.type = type;
    options.addAll(
        List.of(
            "--root=" + site.root,
            "--node=" + id,
            "--endpoint=" + socket(),
            "--password=" + Site.PASSWORD));
    options.addAll(List.of(more));
    site.cluster.putNode(id, false);
    startPlugin();
    start();
  }

  private Path socket() {
    return site.root.resolve(id + ".sock");
  }

  void startPlugin() throws IOException {
    plugin = new FolderPlugin(options.toArray(String[]::new));
  }

  void stopPlugin() {
    plugin.close();
  }

  Csi csi() {
    return csi;
  }

  FakePluginContext context() {
    return context;
  }

  Storage storage() {
    try {
      return csi.storage();
    } catch (IOException | PluginException e) {
      throw new AssertionError(e);
    }
  }

  void create(Data request) throws Exception {
    storage().administration.create(Site.volume(request));
  }

  Workload run(String name, Data block) {
    Workload workload = new Workload(name, block);
    workloads.add(workload);
    context.allocations().add(name);
    site.cluster.putAllocation(name, id, "running");
    workload.carryOn();
    return workload;
  }

  /** From the store and from the other nodes. */
  void cutOff(boolean off) {
    cutOff = off;
    site.cluster.putNode(id, off);
  }

  boolean isCutOff() {
    return cutOff;
  }

  /** A swap and a crash look the same to the hook. */
  void kill() throws InterruptedException {
    for (Workload workload : workloads) {
      workload.cancel();
    }
    context.endThreads();
    csi.detach();
  }

  void start() throws Exception {
    FakePluginContext next =
        new FakePluginContext(site.root.resolve(id), id, records(), site.cluster);
    next.settings(
        Data.of(
            Map.of(
                "external",
                Map.of("folders", Map.of("socket", "" + socket(), "type", type)),
                "probe_interval",
                "50ms",
                "retry_interval",
                "2ms",
                "call_timeout",
                callTimeout)));
    workloads.forEach(workload -> next.allocations().add(workload.name()));
    context = next;
    meetPeers();
    Csi started = new Csi();
    started.start(next);
    csi = started;
    started.recovered();
    workloads.forEach(Workload::carryOn);
  }

  void shortenCallTimeout() throws Exception {
    kill();
    callTimeout = "250ms";
    start();
  }

  void meetPeers() {
    for (Host other : site.hosts.values()) {
      context.offerPeer(
          other.id,
          new Peer() {
            @Override
            public Data answer(Data request) throws Exception {
              if (cutOff || other.cutOff) {
                throw PluginException.recoverable("node " + other.id + " cannot be reached");
              }
              return other.csi.answer(request);
            }
          });
    }
  }

  /** Cut off, it still reads its copy of the store, but cannot write. */
  private Records records() {
    InvocationHandler handler =
        (_, method, arguments) -> {
          if (cutOff && method.getName().equals("commit")) {
            throw PluginException.recoverable("the store is away");
          }
          try {
            return method.invoke(site.catalog.records(), arguments);
          } catch (InvocationTargetException wrapped) {
            throw wrapped.getCause();
          }
        };
    return (Records)
        Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {Records.class}, handler);
  }
}
