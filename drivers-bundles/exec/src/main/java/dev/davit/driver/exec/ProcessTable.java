package dev.davit.driver.exec;

import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** All of the machine's processes at about one moment. */
final class ProcessTable {
  private final List<LinuxProcess> all;
  private final Map<Long, List<LinuxProcess>> byParent;

  private ProcessTable(List<LinuxProcess> all) {
    this.all = all;
    this.byParent = all.stream().collect(groupingBy(LinuxProcess::parent));
  }

  static ProcessTable read() throws IOException {
    try (Stream<Path> entries = Files.list(Path.of("/proc"))) {
      return new ProcessTable(
          entries
              .map(entry -> entry.getFileName().toString())
              .filter(name -> Character.isDigit(name.charAt(0)))
              .flatMap(pid -> LinuxProcess.of(Long.parseLong(pid)).stream())
              .toList());
    }
  }

  /** The processes that match, and their descendants. */
  List<LinuxProcess> families(Predicate<LinuxProcess> isRoot) {
    Set<LinuxProcess> found = new LinkedHashSet<>();
    Deque<LinuxProcess> pending = new ArrayDeque<>(all.stream().filter(isRoot).toList());
    while (!pending.isEmpty()) {
      LinuxProcess process = pending.remove();
      if (found.add(process)) {
        pending.addAll(byParent.getOrDefault(process.pid(), List.of()));
      }
    }
    return List.copyOf(found);
  }
}
