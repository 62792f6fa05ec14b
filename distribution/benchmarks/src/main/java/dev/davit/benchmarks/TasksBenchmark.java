package dev.davit.benchmarks;

import dev.davit.api.files.Directory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What tasks cost under Davit, and under the Nomad that {@code NOMAD} names. Needs root. */
final class TasksBenchmark {
  /** The first argument of a Java that does one round. */
  static final String ROUND = "--round";

  /** With these, an agent reaches nothing, and none of its processes or mounts outlasts a round. */
  private static final List<String> APART =
      List.of(
          "unshare",
          "--net",
          "--pid",
          "--mount-proc",
          "--fork",
          "--kill-child",
          // The shell stays as process 1, to reap the orphans of a killed agent.
          "sh",
          "-c",
          "ip link set lo up && \"$@\"; exit",
          "-");

  private TasksBenchmark() {}

  static void run() throws Exception {
    String nomad = System.getenv("NOMAD");
    Map<String, List<Double>> ours = new LinkedHashMap<>();
    Map<String, List<Double>> theirs = new LinkedHashMap<>();
    for (int round = 0; round < setting("ROUNDS", 3); round++) {
      if (nomad != null) {
        measure(Path.of(nomad), theirs);
      }
      measure(MeasuredAgent.HOME.resolve("bin/davit"), ours);
    }
    System.out.printf("%-42s%10s%s%n", "", "Davit", nomad == null ? "" : "     Nomad     Ratio");
    ours.forEach(
        (row, figures) -> {
          double davit = Timings.median(figures);
          System.out.printf("%-42s%10.2f", row, davit);
          if (theirs.containsKey(row)) {
            double other = Timings.median(theirs.get(row));
            System.out.printf("%10.2f%10.3f", other, davit / other);
          }
          System.out.println();
        });
  }

  static void runRound(String program, String folder) throws Exception {
    Workload.run(Path.of(program), Path.of(folder), setting("TASKS", 100));
  }

  private static int setting(String variable, int otherwise) {
    return Integer.parseInt(Objects.requireNonNullElse(System.getenv(variable), "" + otherwise));
  }

  private static void measure(Path program, Map<String, List<Double>> figures) throws Exception {
    Path folder = Files.createTempDirectory("davit-benchmark");
    // An exec task's user must be able to reach its own folder.
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    ProcessHandle.Info self = ProcessHandle.current().info();
    List<String> command = new ArrayList<>(APART);
    command.add(self.command().orElseThrow());
    for (String argument : self.arguments().orElseThrow()) {
      command.add(argument);
      if (argument.endsWith(".java")) {
        break;
      }
    }
    command.addAll(List.of(ROUND, program.toAbsolutePath().toString(), folder.toString()));

    Process round =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    for (String line : round.inputReader().readAllLines()) {
      String[] parts = line.split("\t", 2);
      figures.computeIfAbsent(parts[0], _ -> new ArrayList<>()).add(Double.parseDouble(parts[1]));
    }
    if (round.waitFor() != 0) {
      throw new IllegalStateException(program + " did not finish; its log is in " + folder);
    }
    Directory.of(folder.resolve("..").normalize()).delete(folder.getFileName().toString());
  }
}
