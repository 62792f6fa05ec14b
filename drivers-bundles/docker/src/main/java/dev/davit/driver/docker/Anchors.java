package dev.davit.driver.docker;

import dev.davit.api.files.Directory;
import dev.davit.api.files.PinnedFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Paths that lead to an attempt's sources, whatever the allocation's other tasks do meanwhile. The
 * engine opens a source by its path, and would follow a link that one of them has swapped in since
 * the driver checked it.
 *
 * <p>While the container starts, each is a mount of its source. Those mounts cover links to the
 * sources, which serve {@code docker cp} later, and an engine that cannot see the agent's mounts.
 */
final class Anchors {
  private static final String STAGE = "stage";

  private final Directory folder;

  /** By their source. */
  private final Map<Path, Path> anchors = new LinkedHashMap<>();

  Anchors(StateFolder records, String attemptId) {
    this.folder = records.folder(attemptId, AttemptRecord.ANCHORS);
  }

  /** The source must lie within the allocation, and its path must hold no link. */
  Path plan(Path source) {
    return anchors.computeIfAbsent(source, _ -> folder.path().resolve("" + anchors.size()));
  }

  /** Makes those that were planned. */
  void fix(Directory allocation) throws IOException {
    if (anchors.isEmpty()) {
      return;
    }
    remove();
    folder.createFolder("", 0700);
    for (Map.Entry<Path, Path> each : anchors.entrySet()) {
      makeIfMissing(allocation, allocation.path().toRealPath().relativize(each.getKey()));
      Files.createSymbolicLink(each.getValue(), each.getKey());
    }
    if (Kernel.mountTmpfs(folder.path())) {
      mountSources();
    }
  }

  /**
   * The kernel copies a mount to wherever else the data folder is mounted. Those copies must go
   * with it and the source's own mounts must stay, so each is parted from its source on a private
   * stage.
   */
  private void mountSources() throws IOException {
    Path stage = Files.createDirectory(folder.path().resolve(STAGE));
    var _ = Kernel.mountTmpfs(stage);
    Kernel.isolate(stage);
    for (Map.Entry<Path, Path> each : anchors.entrySet()) {
      Path staged = stage.resolve(folder.path().relativize(each.getValue()));
      Kernel.bindWithoutLinks(each.getKey(), staged);
      Kernel.moveAsFollower(staged, each.getValue());
    }
  }

  /** As the engine would. */
  private static void makeIfMissing(Directory allocation, Path source) throws IOException {
    for (int depth = 1; depth <= source.getNameCount(); depth++) {
      String path = source.subpath(0, depth).toString();
      if (allocation.stat(path).isEmpty()) {
        allocation.createFolder(path, 0755);
      }
    }
  }

  /** Leaves only the links. A container that has started has mounts of its own. */
  void loosen() throws IOException {
    if (Files.exists(folder.path())) {
      try (PinnedFolder top = folder.pin("")) {
        if (top.isMountPoint()) {
          Kernel.isolate(top.path().resolve(STAGE));
          Kernel.unmountTree(top.path());
        }
      }
    }
  }

  void remove() throws IOException {
    if (Files.exists(folder.path())) {
      loosen();
      folder.delete("");
    }
  }
}
