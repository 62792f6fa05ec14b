package dev.davit.hook.standard;

import dev.davit.api.PluginContext;
import dev.davit.api.files.Directory;
import dev.davit.api.hook.AllocationContext;
import dev.davit.api.hook.AllocationHook;
import dev.davit.api.hook.AllocationHookFactory;
import dev.davit.api.hook.Stage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes an allocation's folder, and removes it when the allocation leaves the node. */
@Component(service = AllocationHookFactory.class)
public final class AllocDir implements AllocationHookFactory {
  private static final Logger LOG = LoggerFactory.getLogger(AllocDir.class);

  /** How far below an allocation's folder the standard hooks make folders. */
  private static final int BUILT_DEPTH = 2;

  private volatile @Nullable PluginContext node;
  private boolean parentPrepared;

  @Override
  public String name() {
    return "allocdir";
  }

  @Override
  public Stage stage() {
    return Stage.DIRECTORIES;
  }

  @Override
  public void start(PluginContext context) {
    node = context;
  }

  @Override
  public AllocationHook create(AllocationContext context) {
    Directory allocation = context.allocationDirectory();
    return new AllocationHook() {
      @Override
      public void prerun() throws IOException {
        prepareParent(Objects.requireNonNull(allocation.path().getParent()));
        allocation.createFolder("", Layout.READABLE);
        for (String folder : Layout.SHARED_FOLDERS) {
          allocation.createFolder(folder, Layout.WRITABLE);
        }
      }

      @Override
      public void destroy() throws IOException {
        unmountSecrets(allocation);
        allocation.delete("");
      }
    };
  }

  /** Hides the allocations' ids from other users, and notes where to sweep after a restart. */
  private synchronized void prepareParent(Path parent) throws IOException {
    if (!parentPrepared) {
      Directory.of(parent).createFolder("", Layout.UNLISTED);
      Path state = Files.createDirectories(node().stateDirectory()).toRealPath();
      Files.deleteIfExists(parentLink());
      // Relative, so that a copy of the data folder never sweeps the original.
      Files.createSymbolicLink(parentLink(), state.relativize(parent.toRealPath()));
      parentPrepared = true;
    }
  }

  @Override
  public void recovered() throws IOException {
    if (!Files.isDirectory(parentLink())) {
      return;
    }
    Directory parent = Directory.of(parentLink().toRealPath());
    for (String id : parent.list("")) {
      if (!node().knowsAllocation(id)) {
        sweep(parent.resolve(id));
      }
    }
  }

  /** The journal may only have lost its record, so a folder that holds anything is kept. */
  private static void sweep(Directory leftover) {
    try {
      unmountSecrets(leftover);
      if (holdsNothing(leftover, BUILT_DEPTH)) {
        leftover.delete("");
      } else {
        LOG.warn("{} belongs to no known allocation; remove it if it is unwanted", leftover.path());
      }
    } catch (IOException e) {
      LOG.warn("Cannot tidy {}: {}", leftover.path(), e.getMessage());
    }
  }

  private static boolean holdsNothing(Directory folder, int depth) throws IOException {
    if (!Layout.isFolder(folder, "")) {
      return false;
    }
    for (String name : folder.list("")) {
      if (depth == 0 || !holdsNothing(folder.resolve(name), depth - 1)) {
        return false;
      }
    }
    return true;
  }

  private static void unmountSecrets(Directory allocation) throws IOException {
    if (Users.agentIsRoot() && Layout.isFolder(allocation, "")) {
      for (String name : allocation.list("")) {
        Directory task = allocation.resolve(name);
        if (!name.equals(Layout.SHARED) && Layout.isFolder(task, "")) {
          Tmpfs.unmount(task.resolve(Layout.SECRETS));
        }
      }
    }
  }

  private Path parentLink() {
    return node().stateDirectory().resolve("allocations");
  }

  private PluginContext node() {
    return Objects.requireNonNull(node, "allocdir has not been started");
  }
}
