package dev.davit.it.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Takes away the cgroups and mounts that killed agents have left beneath a folder. */
final class Leftovers {
  private static final Pattern CGROUP =
      Pattern.compile("(?m)^(?:cgroup(?:\\.\\d+)?|memory) (/.+)$");
  private static final int DEPTH_OF_SHIM_RECORDS = 7;

  private Leftovers() {}

  static void removeBeneath(Path root) throws Exception {
    for (Path record : shimRecords(root)) {
      Matcher cgroups = CGROUP.matcher(Files.readString(record));
      while (cgroups.find()) {
        Path cgroup = Path.of(cgroups.group(1));
        Command.patiently().pollDelay(Duration.ZERO).ignoreExceptions().until(() -> remove(cgroup));
      }
    }
    for (String mount : Files.readAllLines(Path.of("/proc/self/mounts")).reversed()) {
      String point = mount.split(" ")[1].translateEscapes();
      if (Path.of(point).startsWith(root)) {
        assertThat(new ProcessBuilder("umount", point).start().waitFor()).as(point).isZero();
      }
    }
  }

  private static List<Path> shimRecords(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root, DEPTH_OF_SHIM_RECORDS)) {
      return files.filter(file -> file.toString().matches(".*/attempts/[^/]+\\.record")).toList();
    }
  }

  private static boolean remove(Path cgroup) throws IOException {
    if (Files.exists(cgroup)) {
      try (Stream<Path> tree = Files.walk(cgroup)) {
        for (Path each : tree.filter(Files::isDirectory).toList().reversed()) {
          for (String pid : Files.readAllLines(each.resolve("cgroup.procs"))) {
            ProcessHandle.of(Long.parseLong(pid)).ifPresent(ProcessHandle::destroyForcibly);
          }
          Files.delete(each);
        }
      }
    }
    return true;
  }
}
