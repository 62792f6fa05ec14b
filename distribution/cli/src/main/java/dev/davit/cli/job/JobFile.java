package dev.davit.cli.job;

import dev.davit.cli.console.Console;
import dev.davit.cli.console.Formats;
import dev.davit.cli.console.Style;
import dev.davit.cli.remote.CommandException;
import dev.davit.client.DavitException;
import dev.davit.client.Job;
import dev.davit.client.Json;
import dev.davit.hcl.Diagnostic;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Inputs;
import dev.davit.hcl.Source;
import dev.davit.jobspec.Catalog;
import dev.davit.jobspec.Jobs;
import dev.davit.launcher.AgentException;
import dev.davit.launcher.Causes;
import dev.davit.launcher.Distribution;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments of every command that reads a job file. */
public final class JobFile {
  private static final Path STANDARD_INPUT = Path.of("-");

  @Option(names = "-var", paramLabel = "NAME=VALUE", description = "Set a variable. Repeatable.")
  Map<String, String> variables = new LinkedHashMap<>();

  @Option(
      names = "-var-file",
      paramLabel = "FILE",
      description = "Set variables from an HCL or JSON file. Repeatable.")
  List<Path> variableFiles = new ArrayList<>();

  /** Nomad needs telling; here the content shows it. */
  @Option(names = "-json", hidden = true)
  boolean json;

  @Parameters(paramLabel = "FILE", description = "The job, as HCL or JSON; - is standard input.")
  Path file = STANDARD_INPUT;

  /** A job file and the values of its variables, read once, as standard input allows no more. */
  public record Content(Source source, Inputs inputs, Console console) {
    /** Checks it against these plugins, and prints every mistake and warning. */
    public Optional<dev.davit.api.job.Job> check(Catalog catalog, String provider) {
      Diagnostics diagnostics = new Diagnostics();
      var job = Jobs.check(source, inputs, catalog, provider, diagnostics);
      console.show(diagnostics.all());
      return job;
    }

    /** The job for an agent to check, which may have plugins that are unknown here. */
    Optional<Job> parse() {
      Diagnostics diagnostics = new Diagnostics();
      Optional<Job> job =
          Jobs.parse(source, inputs, false, diagnostics).map(json -> new Job(Json.of(json)));
      console.show(diagnostics.all());
      return job;
    }

    /** Prints an agent's mistakes or warnings, with their places where they are found here too. */
    void showFindings(String findings, Style style) throws AgentException {
      if (findings.isBlank()) {
        return;
      }
      Diagnostics local = new Diagnostics();
      var _ = Jobs.check(source, inputs, Distribution.current().catalog(), local);
      List<Diagnostic> placed =
          local.all().stream().filter(one -> findings.contains(one.message())).toList();
      console.show(placed);
      findings
          .lines()
          .filter(line -> !line.isBlank() && !line.matches("\\d+ (error|warning)s?( occurred)?:"))
          .filter(line -> placed.stream().noneMatch(one -> line.contains(one.message())))
          .forEach(line -> console.err().lines(style, line.strip()));
    }

    /** Makes a call that submits the job. Empty, after saying why, if the agent finds it wrong. */
    <T> Optional<T> submit(Supplier<T> call) throws AgentException {
      try {
        return Optional.of(call.get());
      } catch (DavitException e) {
        if (e.status() != 400) {
          throw e;
        }
        showFindings(String.valueOf(e.getMessage()), Style.RED);
        return Optional.empty();
      }
    }
  }

  public Content read(Console console) {
    List<Source> values = variableFiles.stream().map(path -> read(path, console)).toList();
    // As in Nomad, file() looks in the working folder and not in the job's.
    Inputs inputs =
        new Inputs(variables, values, console.host().environment(), Path.of("").toAbsolutePath());
    return new Content(read(file, console), inputs, console);
  }

  /** A file, or standard input for {@code -}. */
  public static Source read(Path path, Console console) {
    try {
      return path.equals(STANDARD_INPUT) ? Source.read("<stdin>", console.in()) : Source.read(path);
    } catch (IOException e) {
      throw new CommandException("Cannot read " + path + ": " + Causes.describe(e) + ".");
    }
  }

  /** These arguments again, for a shell. */
  String asArguments() {
    List<String> words = new ArrayList<>();
    variables.forEach((name, value) -> words.add("-var=" + name + "=" + value));
    variableFiles.forEach(path -> words.add("-var-file=" + path));
    words.add(file.toString());
    return words.stream().map(Formats::shellWord).collect(Collectors.joining(" "));
  }
}
