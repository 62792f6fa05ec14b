package dev.davit.cli;

import dev.davit.api.job.Job;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Inputs;
import dev.davit.hcl.Source;
import dev.davit.jobspec.Catalog;
import dev.davit.jobspec.Jobs;
import dev.davit.launcher.Causes;
import dev.davit.launcher.config.Host;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments of every command that reads a job file. */
final class JobFile {
  private static final Path STANDARD_INPUT = Path.of("-");

  @Option(names = "-var", paramLabel = "NAME=VALUE", description = "Set a variable. Repeatable.")
  Map<String, String> variables = new LinkedHashMap<>();

  @Option(
      names = "-var-file",
      paramLabel = "FILE",
      description = "Set variables from an HCL or JSON file. Repeatable.")
  List<Path> variableFiles = new ArrayList<>();

  @Parameters(paramLabel = "FILE", description = "The job, as HCL or JSON; - is standard input.")
  Path file = STANDARD_INPUT;

  /** Prints every mistake and warning. Empty if there was a mistake. */
  Optional<Job> check(Catalog catalog, Host host) {
    Diagnostics diagnostics = new Diagnostics();
    List<Source> values =
        variableFiles.stream().flatMap(path -> read(path, diagnostics).stream()).toList();
    Inputs inputs = new Inputs(variables, values, host.environment(), folder());
    Optional<Job> job =
        read(file, diagnostics)
            .filter(_ -> !diagnostics.hasErrors())
            .flatMap(source -> Jobs.check(source, inputs, catalog, diagnostics));
    Terminal.show(diagnostics);
    return job;
  }

  /** Where {@code file()} looks: as in Nomad, the working folder and not the job's. */
  private static Path folder() {
    return Path.of("").toAbsolutePath();
  }

  private static Optional<Source> read(Path path, Diagnostics diagnostics) {
    try {
      return Optional.of(
          path.equals(STANDARD_INPUT) ? Source.read("<stdin>", System.in) : Source.read(path));
    } catch (IOException e) {
      diagnostics.error(null, "Cannot read " + path + ": " + Causes.describe(e) + ".");
      return Optional.empty();
    }
  }
}
