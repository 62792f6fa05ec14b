package dev.davit.hook.standard;

import dev.davit.api.Allocation;
import dev.davit.api.EventTypes;
import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.cluster.NodeSummary;
import dev.davit.api.data.Data;
import dev.davit.api.files.Directory;
import dev.davit.api.files.PinnedFolder;
import dev.davit.api.hook.AllocationContext;
import dev.davit.api.hook.AllocationHook;
import dev.davit.archive.Rejection;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One allocation's taking over of its predecessor's data. */
record Migration(PluginContext node, AllocationContext context) implements AllocationHook {
  static final String GONE = "its folder has been removed";

  private static final Duration PATIENCE = Duration.ofMinutes(5);
  private static final Duration PAUSE = Duration.ofSeconds(1);

  @Override
  public void prerun() throws IOException, InterruptedException {
    // After a reboot, the folders hold newer data.
    if (context.state().flag("done")) {
      return;
    }
    Allocation allocation = context.allocation();
    String previous = allocation.previousId().split("-", 2)[0];
    try {
      int omitted = inherit(allocation);
      String note =
          omitted == 0 ? "" : " (special files and outward links: %d left out)".formatted(omitted);
      context.emit(EventTypes.TASK_SETUP, "Took over the data of allocation " + previous + note);
    } catch (PluginException e) {
      context.emit(
          EventTypes.TASK_SETUP,
          "Starting without the data of allocation " + previous + ": " + e.getMessage());
    } finally {
      // Whatever the outcome, since a call that was cancelled may have left a part there.
      arrivals().delete("");
    }
    context.save(Data.EMPTY.with("done", true));
  }

  private int inherit(Allocation allocation)
      throws IOException, InterruptedException, PluginException {
    Optional<Directory> here = node.allocationDirectory(allocation.previousId());
    if (allocation.previousNodeId().isEmpty()) {
      throw PluginException.fatal("its node went down");
    } else if (here.isPresent()) {
      moveFrom(here.get());
      return 0;
    } else if (allocation.previousNodeId().equals(node.node().id())) {
      throw PluginException.fatal(GONE);
    } else if (!allocation.group().migratesDisk()) {
      throw PluginException.fatal("it is on another node, and ephemeral_disk.migrate is not set");
    }
    int omitted = fetchPatiently(arrivals());
    moveFrom(arrivals());
    return omitted;
  }

  private Directory arrivals() {
    return context.allocationDirectory().resolve(".from-" + context.allocation().previousId());
  }

  private List<String> folders() {
    return Stream.concat(
            Stream.of(Layout.DATA),
            context.allocation().group().tasks().stream()
                .map(task -> task.name() + "/" + Layout.LOCAL))
        .toList();
  }

  /** Each folder moves whole, so a second go after a crash moves just the rest. */
  private void moveFrom(Directory source) throws IOException {
    Directory own = context.allocationDirectory();
    for (String folder : folders()) {
      if (!Layout.isFolder(source, folder)) {
        continue;
      }
      String parent = folder.substring(0, folder.lastIndexOf('/'));
      String name = folder.substring(parent.length() + 1);
      if (own.stat(parent).isEmpty()) {
        own.createFolder(parent, Layout.OWNER_ONLY);
      }
      own.delete(folder);
      try (PinnedFolder from = source.pin(parent);
          PinnedFolder to = own.pin(parent)) {
        Files.move(
            from.path().resolve(name), to.path().resolve(name), StandardCopyOption.ATOMIC_MOVE);
      }
      // This also fails if a link was put in the folder's place just now.
      own.createFolder(folder, Layout.WRITABLE);
    }
  }

  private int fetchPatiently(Directory into)
      throws IOException, InterruptedException, PluginException {
    @Nullable Instant giveUp = null;
    while (true) {
      into.delete("");
      try {
        return fetch(into.path());
      } catch (PluginException e) {
        Instant now = node.clock().instant();
        if (!e.isRecoverable() || isSourceDown() || (giveUp != null && now.isAfter(giveUp))) {
          throw e;
        }
        if (giveUp == null) {
          giveUp = now.plus(PATIENCE);
          context.emit(EventTypes.WAITING, "Cannot fetch the earlier data yet: " + e.getMessage());
        }
      }
      Thread.sleep(PAUSE);
    }
  }

  private boolean isSourceDown() {
    try {
      String id = context.allocation().previousNodeId();
      return node.cluster().node(id).map(NodeSummary::isDown).orElse(true);
    } catch (PluginException _) {
      return false;
    }
  }

  /** Trouble with this node's own disk is an {@link IOException}, and fails the allocation. */
  private int fetch(Path into) throws IOException, PluginException {
    Allocation allocation = context.allocation();
    Data request = Data.of(Map.of("allocation", allocation.previousId(), "folders", folders()));
    AtomicReference<PluginException> failure =
        new AtomicReference<>(PluginException.recoverable("the transfer was cut short"));
    Pipe pipe = Pipe.open();
    OutputStream sink = Channels.newOutputStream(pipe.sink());
    context.spawn(
        "migration",
        () -> {
          try {
            node.peer(allocation.previousNodeId()).send(request, sink);
          } catch (PluginException e) {
            failure.set(e);
          } catch (IOException e) {
            failure.set(PluginException.recoverable(e.toString()));
          } finally {
            sink.close();
          }
        });
    try (InputStream parcel = Channels.newInputStream(pipe.source())) {
      return Parcel.unpack(parcel, into);
    } catch (EOFException _) {
      throw failure.get();
    } catch (Rejection e) {
      throw PluginException.fatal(String.valueOf(e.getMessage()));
    }
  }
}
