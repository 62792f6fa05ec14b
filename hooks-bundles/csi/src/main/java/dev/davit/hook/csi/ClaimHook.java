package dev.davit.hook.csi;

import dev.davit.api.Allocation;
import dev.davit.api.EventTypes;
import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.hook.AllocationContext;
import dev.davit.api.hook.AllocationHook;
import dev.davit.api.hook.PreparedVolume;
import dev.davit.api.job.Group;
import dev.davit.api.job.Task;
import dev.davit.api.job.Volume;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Gives an allocation its CSI volumes. A new instance has nothing to resume: they stay mounted. */
record ClaimHook(Csi csi, AllocationContext context) implements AllocationHook {
  private static final Duration LONGEST_WAIT = Duration.ofHours(24);

  /** Within the deadline of a call. The release itself goes on. */
  private static final Duration POSTRUN_WAIT = Duration.ofSeconds(20);

  @Override
  public void prerun() throws IOException, InterruptedException, PluginException {
    Storage storage = csi.storage();
    Allocation allocation = context.allocation();
    refuseUnlessMountable(storage.context, allocation.group());
    if (context.state().isEmpty()) {
      context.save(Data.EMPTY.with("since", storage.context.clock().millis()));
    }
    // In one order everywhere, or two allocations could each hold what the other waits for.
    List<Volume> volumes = new ArrayList<>(Csi.volumesOf(allocation.group()));
    volumes.sort(Comparator.comparing(volume -> volume.source(allocation.index())));
    for (Volume asked : volumes) {
      Path path = attach(storage, asked);
      context.share(PreparedVolume.key(asked), PreparedVolume.at(path));
    }
    context.save(Data.EMPTY.with("attached", true));
  }

  private static void refuseUnlessMountable(PluginContext node, Group group)
      throws PluginException {
    List<String> drivers = group.tasks().stream().map(Task::driver).distinct().toList();
    Set<String> attributes = node.node().attributes().keySet();
    // A driver that is away for the moment has no attributes, and may well be able to.
    if (drivers.stream()
        .map(driver -> "driver." + driver)
        .allMatch(
            driver -> attributes.contains(driver) && !attributes.contains(driver + ".mounts"))) {
      throw PluginException.fatal(
          "no driver of the group (%s) can mount volume \"%s\"; use one that can, such as exec or docker"
              .formatted(String.join(", ", drivers), Csi.volumesOf(group).getFirst().name()));
    }
  }

  private Path attach(Storage storage, Volume asked)
      throws IOException, InterruptedException, PluginException {
    Allocation allocation = context.allocation();
    VolumeId id = new VolumeId(allocation.job().namespace(), asked.source(allocation.index()));
    Claim claim =
        Claim.of(
            allocation.id(),
            allocation.job().id(),
            allocation.group().name(),
            asked,
            storage.context.node().id());
    InstantSource clock = storage.context.clock();
    Instant since =
        context.state().has("since")
            ? Instant.ofEpochMilli(context.state().number("since"))
            : clock.instant();
    Retry retry = new Retry(storage.settings, storage.catalog, id);
    String told = "";
    while (true) {
      try {
        Path path = storage.attacher.attach(id, claim, asked.data().block("mount_options"));
        announce(id, path);
        return path;
      } catch (PluginException failure) {
        String why = String.valueOf(failure.getMessage());
        if (!failure.isRecoverable()) {
          throw failure;
        }
        if (clock.instant().isAfter(since.plus(LONGEST_WAIT))) {
          throw PluginException.fatal("gave up after 24 hours: " + why);
        }
        if (!why.equals(told)) {
          context.emit(EventTypes.WAITING, why);
          told = why;
        }
      }
      retry.pause();
    }
  }

  private void announce(VolumeId id, Path path) throws IOException, PluginException {
    if (!Files.exists(path)) {
      throw PluginException.fatal(
          "the plugin says that it has published %s, but there is nothing at %s"
              .formatted(id, path));
    }
    boolean isPlain =
        Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS) && !MountTable.isMountPoint(path);
    context.emit(
        EventTypes.TASK_SETUP,
        "Attached "
            + id
            + (isPlain ? ", but as a plain folder: the agent sees no mount at " + path : ""));
  }

  @Override
  public void postrun() throws IOException, InterruptedException, PluginException {
    Storage storage = csi.storage();
    String allocation = context.allocation().id();
    for (Attachment attachment : storage.attachments.of(allocation)) {
      storage.releaser.release(attachment);
    }
    Optional<String> trouble = storage.attachments.awaitNone(allocation, POSTRUN_WAIT);
    if (trouble.isPresent()) {
      throw PluginException.recoverable(trouble.get());
    }
  }
}
