package dev.davit.driver.exec;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import dev.davit.api.driver.Exit;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * What a shim wrote about itself and its task, as text by key. The driver's handle is a copy, so a
 * damaged file does not hide a running task.
 */
final class ShimRecord extends View {
  ShimRecord(Data data) {
    super(data);
  }

  /** Adds the whole lines of a record or an answer. */
  ShimRecord plus(String lines) {
    Data.Builder fields = data().toBuilder();
    for (String line : lines.substring(0, lines.lastIndexOf('\n') + 1).split("\n", -1)) {
      String[] parts = line.split(" ", 2);
      if (!line.isEmpty() && line.indexOf('\0') < 0) {
        fields.put(parts[0], parts.length == 2 ? parts[1] : "");
      }
    }
    return new ShimRecord(fields.build());
  }

  boolean isOfKnownVersion() {
    return !data().has("version") || data().text("version").equals("1");
  }

  /** False too when the shim's identity is missing, which only a power cut can cause. */
  boolean isOfThisBoot() {
    return data().has("cgroup") && data().text("boot").equals(LinuxProcess.bootId());
  }

  long shimPid() {
    return Long.parseLong(data().text("pid"));
  }

  long shimStarted() {
    return Long.parseLong(data().text("started"));
  }

  /** Empty if the kernel has none. */
  String autogroup() {
    return data().text("autogroup");
  }

  Optional<LinuxProcess> livingShim() {
    return isOfThisBoot()
        ? LinuxProcess.of(shimPid()).filter(shim -> shim.started() == shimStarted() && shim.alive())
        : Optional.empty();
  }

  Optional<Path> cgroup() {
    return field("cgroup").map(Path::of);
  }

  /** The one that kills comes first. */
  List<Path> cgroups() {
    return data().keys().stream()
        .filter(key -> key.equals("cgroup") || key.startsWith("cgroup."))
        .sorted()
        .flatMap(key -> field(key).stream())
        .map(Path::of)
        .toList();
  }

  /** Present if the task's memory is limited and counted there. */
  Optional<Path> memoryCgroup() {
    return field("memory").map(Path::of);
  }

  Optional<Long> taskPid() {
    return field("task").map(Long::valueOf);
  }

  boolean neverStarted() {
    return data().has("unstarted");
  }

  /** Present once the task and all its descendants are dead and their output is stored. */
  Optional<Exit> outcome() {
    if (neverStarted()) {
      return Optional.of(Exit.withCode(127).because("the task's program could not be started"));
    }
    return ending("exit", Exit::withCode).or(() -> ending("signal", Exit::bySignal));
  }

  private Optional<Exit> ending(String key, IntFunction<Exit> kind) {
    return field(key)
        .map(value -> List.of(value.split(" ", -1)))
        .map(
            words -> {
              Exit exit = kind.apply(Integer.parseInt(words.getFirst()));
              return words.contains("oom") ? exit.outOfMemory() : exit;
            });
  }

  private Optional<String> field(String key) {
    return Optional.of(data().text(key)).filter(value -> !value.isEmpty());
  }
}
