package dev.davit.it.soak;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The living processes of the soak's pid namespace, as the kernel tells of them, oldest first. */
record Census(List<Member> members) {
  record Member(ProcessHandle process, String name, String command, Optional<TaskId> task) {}

  static Census take() {
    return new Census(
        ProcessHandle.allProcesses()
            .sorted(Comparator.naturalOrder())
            .map(it -> new Member(it, read(it, "comm").strip(), read(it, "cmdline"), taskOf(it)))
            .filter(member -> !member.command.isEmpty())
            .toList());
  }

  List<Member> named(String name) {
    return members.stream().filter(member -> member.name.equals(name)).toList();
  }

  List<TaskId> tasks() {
    return members.stream().flatMap(member -> member.task.stream()).distinct().toList();
  }

  /** Each task, once for every start of it that still has its daemon. */
  List<TaskId> daemons() {
    return members.stream()
        .filter(member -> member.command.equals("sleep\0" + JobSpec.DAEMON_SECONDS + "\0"))
        .flatMap(member -> member.task.stream())
        .toList();
  }

  static Optional<TaskId> taskOf(ProcessHandle process) {
    Map<String, String> variables = new HashMap<>();
    for (String entry : read(process, "environ").split("\0")) {
      String[] halves = entry.split("=", 2);
      variables.put(halves[0], halves[halves.length - 1]);
    }
    return Optional.ofNullable(variables.get("NOMAD_TASK_NAME"))
        .map(it -> new TaskId(variables.get("NOMAD_JOB_ID"), variables.get("NOMAD_ALLOC_ID"), it));
  }

  private static String read(ProcessHandle process, String file) {
    try {
      return Files.readString(Path.of("/proc/" + process.pid(), file), ISO_8859_1);
    } catch (IOException _) {
      return ""; // It has ended.
    }
  }
}
