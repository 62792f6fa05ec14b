package dev.davit.driver.exec;

import dev.davit.api.PluginException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Cgroup v1, where a task has a cgroup in each controller's own hierarchy. */
final class ControllersV1 extends Controllers {
  private final Map<String, Path> parents = new HashMap<>();

  /** Of the cgroup by which a task is killed. */
  private final Path killerParent;

  ControllersV1(String parent) throws IOException {
    for (String controller : List.of("", "freezer", "memory", "cpu", "cpuset", "pids")) {
      Cgroups.base(controller, parent)
          .ifPresent(base -> parents.put(controller, Cgroups.beneath(base, parent)));
    }
    killerParent = parentIn(parents.containsKey("") ? "" : "freezer");
    var _ = List.of(parentIn("memory"), parentIn("cpu"));
  }

  @Override
  void describe(ShimRequest request, String name, Limits limits)
      throws IOException, PluginException {
    Path killer = Files.createDirectories(killerParent).resolve(name);
    // Controllers may share a hierarchy.
    Set<Path> others = new LinkedHashSet<>();

    Path memory = join("memory", name, others);
    request.add("memory_cgroup", memory.toString());
    set(request, memory.resolve("memory.limit_in_bytes"), limits.memoryBytes());
    set(request, memory.resolve("memory.soft_limit_in_bytes"), limits.reservedBytes());
    setIfPresent(request, memory.resolve("memory.swappiness"), 0);
    if (limits.memoryBytes() > 0) {
      setIfPresent(request, memory.resolve("memory.memsw.limit_in_bytes"), limits.memoryBytes());
    }
    set(request, join("cpu", name, others).resolve("cpu.shares"), limits.shares());
    if (limits.pids() > 0) {
      set(request, join("pids", name, others).resolve("pids.max"), limits.pids());
    }
    if (!limits.cores().isEmpty()) {
      Path cpuset = join("cpuset", name, others);
      String cores = limits.coresAmong(inherited(parentIn("cpuset"), "cpuset.cpus"));
      String nodes = inherited(parentIn("cpuset"), "cpuset.mems");
      request.addAll(
          "limit", List.of(cpuset + "/cpuset.cpus", cores, cpuset + "/cpuset.mems", nodes));
    }
    others.remove(killer);
    request.add("cgroup", killer.toString());
    request.addAll("v1_cgroup", others.stream().map(Path::toString).toList());
  }

  private Path join(String controller, String name, Set<Path> cgroups) throws IOException {
    Path cgroup = Files.createDirectories(parentIn(controller)).resolve(name);
    cgroups.add(cgroup);
    return cgroup;
  }

  /** A new cpuset is empty, and takes no process until it is given its parent's values. */
  private static String inherited(Path cpuset, String file) throws IOException {
    String value = Files.readString(cpuset.resolve(file)).strip();
    if (value.isEmpty()) {
      value = inherited(Objects.requireNonNull(cpuset.getParent()), file);
      Files.writeString(cpuset.resolve(file), value);
    }
    return value;
  }

  private Path parentIn(String controller) throws IOException {
    Path parent = parents.get(controller);
    if (parent == null) {
      throw new IOException("the " + controller + " controller is not mounted, or not writable");
    }
    return parent;
  }
}
