package dev.davit.driver.exec;

import dev.davit.api.PluginException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Cgroup v2, where a controller works only if every cgroup above has handed it down. */
final class ControllersV2 extends Controllers {
  /** A cgroup that hands controllers down may hold no process, so the agent moves in here. */
  private static final String AGENT_LEAF = "davit-agent";

  private final Optional<Path> own = Cgroups.own("").map(ControllersV2::withoutLeaf);

  /** Nothing above this is changed. */
  private final Path top;

  private final Path parent;

  ControllersV2(String parentPath) throws IOException {
    top =
        Cgroups.base("", parentPath)
            .map(ControllersV2::withoutLeaf)
            .orElseThrow(() -> new IOException("no writable cgroup file system is mounted"));
    parent = Cgroups.beneath(top, parentPath);
    require(List.of("memory", "cpu"));
  }

  private static Path withoutLeaf(Path cgroup) {
    return cgroup.endsWith(AGENT_LEAF) ? Objects.requireNonNull(cgroup.getParent()) : cgroup;
  }

  @Override
  void describe(ShimRequest request, String name, Limits limits)
      throws IOException, PluginException, InterruptedException {
    List<String> needed = new ArrayList<>(List.of("memory", "cpu"));
    if (limits.pids() > 0) {
      needed.add("pids");
    }
    if (!limits.cores().isEmpty()) {
      needed.add("cpuset");
    }
    require(needed);
    handDown(Files.createDirectories(parent), needed);

    Path cgroup = parent.resolve(name);
    request.add("cgroup", cgroup.toString());
    request.add("memory_cgroup", cgroup.toString());
    set(request, cgroup.resolve("memory.max"), limits.memoryBytes());
    set(request, cgroup.resolve("memory.low"), limits.reservedBytes());
    setIfPresent(request, cgroup.resolve("memory.swap.max"), 0);
    set(request, cgroup.resolve("cpu.weight"), limits.weight());
    set(request, cgroup.resolve("pids.max"), limits.pids());
    if (!limits.cores().isEmpty()) {
      String cores = limits.coresAmong(Files.readString(parent.resolve("cpuset.cpus.effective")));
      request.addAll("limit", List.of(cgroup + "/cpuset.cpus", cores));
    }
  }

  private void require(List<String> controllers) throws IOException {
    List<String> offered = words(top.resolve("cgroup.controllers"));
    for (String controller : controllers) {
      if (!offered.contains(controller)) {
        throw new IOException(
            ("%s has no %s controller. Give the agent's systemd unit Delegate=yes, or set"
                    + " cgroup_parent to an absolute path such as \"/davit.slice\"")
                .formatted(top, controller));
      }
    }
  }

  private synchronized void handDown(Path cgroup, List<String> controllers)
      throws IOException, InterruptedException {
    Path control = cgroup.resolve("cgroup.subtree_control");
    if (words(control).containsAll(controllers)) {
      return;
    }
    if (!cgroup.equals(top)) {
      handDown(Objects.requireNonNull(cgroup.getParent()), controllers);
    }
    // The machine's root cgroup, which has no type, is exempt.
    boolean holdsAgent =
        own.equals(Optional.of(cgroup)) && Files.exists(cgroup.resolve("cgroup.type"));
    for (Patience patience = new Patience(); ; ) {
      try {
        if (holdsAgent) {
          vacate(cgroup);
        }
        Files.writeString(control, "+" + String.join(" +", controllers));
        return;
      } catch (IOException busy) {
        // A process that forked meanwhile has left its child behind.
        patience.pause(
            "cannot enable %s in %s: %s".formatted(controllers, cgroup, busy.getMessage()));
      }
    }
  }

  private static void vacate(Path cgroup) throws IOException {
    Path leaf = Files.createDirectories(cgroup.resolve(AGENT_LEAF));
    for (String pid : Files.readAllLines(cgroup.resolve("cgroup.procs"))) {
      Files.writeString(leaf.resolve("cgroup.procs"), pid);
    }
  }

  private static List<String> words(Path file) throws IOException {
    return List.of(Files.readString(file).strip().split(" ", -1));
  }
}
