package dev.davit.hook.csi;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** The agent's mounts. */
final class MountTable {
  private static final int MOUNT_POINT = 4;

  private MountTable() {}

  static boolean isMountPoint(Path path) throws IOException {
    return !at(path).isEmpty();
  }

  /** Whether anything is mounted inside a folder. */
  static boolean holdsMounts(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return false;
    }
    Path real = folder.toRealPath();
    return all().stream()
        .map(MountTable::pathOf)
        .anyMatch(path -> path.startsWith(real) && !path.equals(real));
  }

  /** Makes a folder a shared mount, so that what a plugin's task mounts inside shows here. */
  static void share(Path folder) throws IOException, InterruptedException {
    if (!isMountPoint(folder)) {
      run("mount", "--rbind", folder.toString(), folder.toString());
    }
    run("mount", "--make-shared", folder.toString());
  }

  static void unshare(Path folder) throws IOException, InterruptedException {
    if (isMountPoint(folder)) {
      run("umount", folder.toString());
    }
  }

  /** Does not look at the path itself, which hangs or fails if its server has gone. */
  private static List<String> at(Path path) throws IOException {
    Path parent = Objects.requireNonNull(path.getParent());
    if (!Files.isDirectory(parent)) {
      return List.of();
    }
    Path real = parent.toRealPath().resolve(path.getFileName());
    return all().stream().filter(line -> pathOf(line).equals(real)).toList();
  }

  private static List<String> all() throws IOException {
    return new String(Files.readAllBytes(Path.of("/proc/self/mountinfo")), StandardCharsets.UTF_8)
        .lines()
        .toList();
  }

  private static Path pathOf(String line) {
    return Path.of(line.split(" ", -1)[MOUNT_POINT].translateEscapes());
  }

  private static void run(String... command) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    try (InputStream output = process.getInputStream()) {
      String said = new String(output.readAllBytes(), StandardCharsets.UTF_8).strip();
      if (process.waitFor() != 0) {
        throw new IOException(said);
      }
    }
  }
}
