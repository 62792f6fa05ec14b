package dev.davit.driver.exec;

import dev.davit.api.PluginException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.List;

/** The cgroup controllers that hold exec tasks to their limits, in whichever version has them. */
abstract sealed class Controllers permits ControllersV1, ControllersV2 {
  /** The parent is a cgroup's path: absolute, or relative to the agent's own. */
  static Controllers beneath(String parent) throws PluginException {
    if (List.of(parent.split("/", -1)).contains("..")) {
      throw PluginException.fatal("cgroup_parent must not hold \"..\", but is \"" + parent + "\"");
    }
    try {
      return Cgroups.own("memory").isPresent()
          ? new ControllersV1(parent)
          : new ControllersV2(parent);
    } catch (IOException e) {
      throw PluginException.fatal("exec cannot limit tasks: " + e.getMessage());
    }
  }

  /** Prepares the parent, and asks the shim to make the attempt's cgroups beneath it. */
  final void limit(ShimRequest request, String attemptId, Limits limits)
      throws PluginException, InterruptedException {
    try {
      describe(request, Cgroups.nameFor(attemptId), limits);
    } catch (IOException e) {
      throw PluginException.recoverable("cannot prepare the task's cgroup: " + explain(e));
    }
  }

  /** The message of some is a bare path. */
  private static String explain(IOException e) {
    return e instanceof FileSystemException ? e.toString() : String.valueOf(e.getMessage());
  }

  abstract void describe(ShimRequest request, String name, Limits limits)
      throws IOException, PluginException, InterruptedException;

  /** Leaves the kernel's default for a limit of zero. */
  static void set(ShimRequest request, Path file, long limit) throws PluginException {
    if (limit > 0) {
      request.addAll("limit", List.of(file.toString(), Long.toString(limit)));
    }
  }

  /** For the files that a kernel without swap lacks. */
  static void setIfPresent(ShimRequest request, Path file, long value) throws PluginException {
    request.addAll("optional_limit", List.of(file.toString(), Long.toString(value)));
  }
}
