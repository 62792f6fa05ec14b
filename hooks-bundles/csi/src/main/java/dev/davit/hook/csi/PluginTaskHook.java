package dev.davit.hook.csi;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Capability;
import dev.davit.api.driver.Exit;
import dev.davit.api.driver.Mount;
import dev.davit.api.extension.Peer;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** Wraps one task that is a CSI plugin. */
final class PluginTaskHook implements TaskHook {
  private static final String ENDPOINT = "CSI_ENDPOINT";
  private static final Duration STARTING_PROBES = Duration.ofMillis(100);
  private static final Data STARTING = Data.EMPTY.with("phase", "starting");
  private static final Data KNOWN = Data.EMPTY.with("phase", "known");

  private final TaskContext context;
  private final Peer csi;

  /** Counts the task's exits, so that the wait for one run's health does not outlast it. */
  private final AtomicInteger run = new AtomicInteger();

  PluginTaskHook(TaskContext context, Peer csi) {
    this.context = context;
    this.csi = csi;
  }

  @Override
  public Contribution prestart() throws Exception {
    Data block = block();
    boolean mounts = context.driverCapabilities().contains(Capability.MOUNTS);
    String base = Path.of("/", block.text("stage_publish_base_dir")).toString();
    Endpoint endpoint =
        new Endpoint(
            Data.builder()
                .put("key", key())
                .put("plugin", block.text("id"))
                .put("type", block.text("type"))
                .put("allocation", context.allocation().id())
                .put("mounts_seen_at", mounts ? base : null)
                .build());
    context.save(STARTING);
    Data folders = csi.answer(request(PluginTasks.ADD).with("endpoint", endpoint.data()));
    Path sockets = Path.of(folders.text("sockets"));
    Path socketsSeenAt = mounts ? Path.of("/", block.text("mount_dir")) : sockets;
    Contribution.Builder given = Contribution.builder();
    if (!context.task().data().block("env").has(ENDPOINT)) {
      given.variable(ENDPOINT, "unix://" + socketsSeenAt.resolve(PluginTasks.SOCKET));
    }
    if (mounts) {
      given.mount(Mount.of(sockets, socketsSeenAt.toString()));
    }
    if (mounts && endpoint.isNode()) {
      given.mount(
          Mount.of(Path.of(folders.text("mounts")), base).withPropagation(Mount.BIDIRECTIONAL));
      if (context.driverCapabilities().contains(Capability.IMAGE)) {
        // A container's own /dev would lack the disks that are attached after its start.
        given.mount(Mount.of(Path.of("/dev"), "/dev"));
      }
    }
    return given.build();
  }

  @Override
  public void poststart() {
    int started = run.get();
    context.spawn("csi-health", () -> awaitHealth(started));
  }

  @Override
  public void resume() {
    if (context.isRunning() && context.state().equals(STARTING)) {
      poststart();
    }
  }

  private void awaitHealth(int started) throws Exception {
    long deadline = System.nanoTime() + block().duration("health_timeout").toNanos();
    String plugin = "The CSI plugin \"" + block().text("id") + "\"";
    while (run.get() == started) {
      String trouble = probe();
      if (trouble.isEmpty()) {
        context.save(KNOWN);
        context.emit("Plugin became healthy", plugin + " is healthy");
        return;
      }
      if (System.nanoTime() - deadline > 0 && run.get() == started) {
        context.restartAsFailure(plugin + " was not healthy within its health_timeout: " + trouble);
        return;
      }
      Thread.sleep(STARTING_PROBES);
    }
  }

  private String probe() throws Exception {
    try {
      return new Instance(csi.answer(request(PluginTasks.PROBE))).trouble();
    } catch (PluginException away) {
      return String.valueOf(away.getMessage());
    }
  }

  @Override
  public void exited(Exit exit) throws Exception {
    run.incrementAndGet();
    probe(); // Placement need not wait for the next regular one.
  }

  @Override
  public void stop() throws Exception {
    if (!context.state().isEmpty()) {
      csi.answer(request(PluginTasks.REMOVE));
    }
  }

  private Data block() {
    return context
        .task()
        .data()
        .block(PluginTasks.BLOCK)
        .mapTexts(context.environment()::interpolate);
  }

  private Data request(String kind) {
    return Data.of(Map.of("request", kind, "key", key()));
  }

  private String key() {
    return Folders.nameFor(context.allocation().id(), context.task().name());
  }
}
