package dev.davit.hook.standard;

import dev.davit.api.Allocation;
import dev.davit.api.HostVolume;
import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Capability;
import dev.davit.api.driver.Mount;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.PreparedVolume;
import dev.davit.api.hook.Stage;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.api.job.Task;
import dev.davit.api.job.Volume;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.osgi.service.component.annotations.Component;

/** Offers the node's host volumes, and turns a task's {@code volume_mount} blocks into mounts. */
@Component(service = TaskHookFactory.class)
public final class Volumes implements TaskHookFactory {
  private static final String BLOCK = "volume_mount";

  private volatile Map<String, HostVolume> hostVolumes = Map.of();

  @Override
  public String name() {
    return "volumes";
  }

  @Override
  public Stage stage() {
    return Stage.RESOURCES;
  }

  @Override
  public void start(PluginContext context) {
    Map<String, HostVolume> configured = new TreeMap<>();
    Data blocks = context.settings().block("host_volume");
    for (String name : blocks.keys()) {
      Data block = blocks.block(name);
      HostVolume volume = HostVolume.of(name, Path.of(block.text("path")).toAbsolutePath());
      configured.put(name, block.flag("read_only") ? volume.readOnly() : volume);
    }
    hostVolumes = configured;
    if (!configured.isEmpty()) {
      context.reportHostVolumes(List.copyOf(configured.values()));
    }
  }

  @Override
  public boolean appliesTo(Allocation allocation, Task task) {
    return !task.data().blocks(BLOCK).isEmpty();
  }

  @Override
  public TaskHook create(TaskContext context) {
    return new TaskHook() {
      @Override
      public Contribution prestart() throws InterruptedException, PluginException {
        Contribution.Builder mounts = Contribution.builder();
        Set<String> destinations = new HashSet<>();
        for (Data block : context.task().data().blocks(BLOCK)) {
          Mount mount = mount(context, block);
          if (!destinations.add(mount.taskPath())) {
            throw PluginException.fatal("two volumes are mounted at " + mount.taskPath());
          }
          mounts.mount(mount);
        }
        return mounts.build();
      }
    };
  }

  private Mount mount(TaskContext context, Data block)
      throws InterruptedException, PluginException {
    Volume volume = volumeNamed(context.environment().interpolate(block.text("volume")), context);
    if (!context.driverCapabilities().contains(Capability.MOUNTS)) {
      throw PluginException.fatal(
          "the %s driver cannot mount volume \"%s\"; use one that can, such as exec or docker"
              .formatted(context.task().driver(), volume.name()));
    }
    Path source =
        volume.type().equals(Volume.HOST)
            ? hostPath(volume, context.allocation().index())
            : context.awaitShared(PreparedVolume.key(volume)).path();
    Path destination = Path.of("/", context.environment().interpolate(block.text("destination")));
    String propagation = block.text("propagation_mode");
    Mount mount =
        Mount.of(source, destination.normalize().toString())
            .withPropagation(propagation.isEmpty() ? Mount.PRIVATE : propagation)
            .withSelinuxLabel(block.text("selinux_label"));
    return volume.isReadOnly() || block.flag("read_only") ? mount.readOnly() : mount;
  }

  private static Volume volumeNamed(String name, TaskContext context) throws PluginException {
    return context.allocation().group().volumes().stream()
        .filter(volume -> volume.name().equals(name))
        .findFirst()
        .orElseThrow(() -> PluginException.fatal("the group has no volume \"" + name + "\""));
  }

  /** Placement has checked the node's offer, but its settings may have changed since. */
  private Path hostPath(Volume volume, int index) throws PluginException {
    String source = volume.source(index);
    HostVolume offered = hostVolumes.get(source);
    if (offered == null) {
      throw PluginException.fatal(
          "this node has no host volume \"%s\"; add it to the agent's configuration"
              .formatted(source));
    }
    if (offered.isReadOnly() && !volume.isReadOnly()) {
      throw PluginException.fatal(
          "host volume \"%s\" is read-only, but the job does not set read_only".formatted(source));
    }
    if (!Files.exists(offered.path())) {
      // Its disk may only be late.
      throw PluginException.recoverable(
          "host volume \"%s\" is missing: there is no %s".formatted(source, offered.path()));
    }
    return offered.path();
  }
}
