package dev.davit.cli;

import dev.davit.launcher.AgentException;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. Verbs and single-dash flags follow Nomad's. */
@Command(
    name = "davit",
    description = "Runs Nomad job files.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      RunCommand.class,
      AgentCommand.class,
      JobCommand.class,
      VersionCommand.class,
      HelpCommand.class
    })
public final class Davit {
  static final int FAILURE = 1;

  @Option(
      names = {"-h", "-help", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-v", "-version", "--version"},
      versionHelp = true,
      hidden = true)
  boolean version;

  private Davit() {}

  public static void main(String[] arguments) {
    System.exit(execute(arguments));
  }

  static int execute(String... arguments) {
    CommandLine line =
        new CommandLine(new Davit())
            .setPosixClusteredShortOptionsAllowed(false)
            .setOverwrittenOptionsAllowed(true)
            .setExpandAtFiles(false)
            .setColorScheme(
                CommandLine.Help.defaultColorScheme(Terminal.OUT.hasColour() ? Ansi.ON : Ansi.OFF))
            .setParameterExceptionHandler((mistake, _) -> explain(mistake))
            .setExecutionExceptionHandler((failure, _, _) -> report(failure));
    line.getCommandSpec().version(nameAndVersion());
    return line.execute(arguments);
  }

  static String nameAndVersion() {
    String version = Davit.class.getPackage().getImplementationVersion();
    return "Davit " + Objects.requireNonNullElse(version, "(not packaged)");
  }

  private static int explain(ParameterException mistake) {
    CommandLine command = mistake.getCommandLine();
    if (String.valueOf(mistake.getMessage()).startsWith("Missing required subcommand")) {
      command.usage(System.err, Terminal.ERR.hasColour() ? Ansi.ON : Ansi.OFF);
      return FAILURE;
    }
    Terminal.complain(String.valueOf(mistake.getMessage()));
    UnmatchedArgumentException.printSuggestions(mistake, System.err);
    System.err.println("See '" + command.getCommandSpec().qualifiedName() + " -help'.");
    return FAILURE;
  }

  private static int report(Exception failure) throws Exception {
    if (!(failure instanceof AgentException)) {
      throw failure; // A fault of ours, so the trace is wanted.
    }
    Terminal.complain(String.valueOf(failure.getMessage()));
    return FAILURE;
  }
}
