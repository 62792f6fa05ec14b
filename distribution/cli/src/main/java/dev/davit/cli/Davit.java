package dev.davit.cli;

import dev.davit.cli.console.Console;
import dev.davit.cli.console.Output;
import dev.davit.cli.console.Signal;
import dev.davit.cli.console.StandardOutput;
import dev.davit.cli.remote.Advice;
import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.ConsoleCommand;
import dev.davit.client.DavitException;
import dev.davit.launcher.AgentException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. Verbs and single-dash flags follow Nomad's. */
public final class Davit {
  static final int FAILURE = ConsoleCommand.FAILURE;

  private Davit() {}

  public static void main(String[] arguments) throws Exception {
    // Picocli would load these types, which no flag has, at every start.
    System.setProperty("picocli.converters.excludes", "java.(sql|time).*");
    System.setProperty("picocli.disable.closures", "true");
    System.exit(execute(Console.system(), arguments));
  }

  /** Gives the exit code. An exception is a fault of ours, so its trace is wanted. */
  public static int execute(Console console, String... arguments) throws Exception {
    if (arguments.length == 1 && Set.of("-v", "-version", "--version").contains(arguments[0])) {
      return execute(console, "version");
    }
    CommandLine parser = Commands.all().parser(List.of(arguments));
    ParseResult parsed;
    try {
      parsed = parser.parseArgs(CommandTree.withSingleDashes(parser, List.of(arguments)));
    } catch (ParameterException mistake) {
      return explain(mistake, console);
    }
    while (parsed.hasSubcommand() && !parsed.isUsageHelpRequested()) {
      parsed = parsed.subcommand();
    }
    CommandLine called = parsed.commandSpec().commandLine();
    try {
      if (parsed.isUsageHelpRequested()) {
        showUsage(called, console.out());
        return 0;
      }
      return run(called, console);
    } catch (AgentException | CommandException failure) {
      console.complain(String.valueOf(failure.getMessage()));
    } catch (StandardOutput.Failure failure) {
      if (failure.isClosedPipe()) {
        return Signal.PIPE.exitCode();
      }
      console.complain("cannot write the output: " + failure.getMessage());
    } catch (DavitException failure) {
      console.complain(Advice.explain(failure));
    }
    return failureCode(called);
  }

  private static int run(CommandLine called, Console console) throws Exception {
    Object command = called.getCommandSpec().userObject();
    if (command instanceof ConsoleCommand own) {
      return own.runOn(console);
    } else if (command instanceof Callable<?> callable) {
      return (Integer) callable.call();
    }
    showUsage(called, console.err());
    return FAILURE;
  }

  static String nameAndVersion() {
    String version = Davit.class.getPackage().getImplementationVersion();
    return "Davit " + Objects.requireNonNullElse(version, "(not packaged)");
  }

  private static void showUsage(CommandLine command, Output output) {
    command.usage(output.raw(), output.hasColour() ? Ansi.ON : Ansi.OFF);
  }

  private static int explain(ParameterException mistake, Console console) {
    CommandLine command = mistake.getCommandLine();
    console.complain(String.valueOf(mistake.getMessage()));
    UnmatchedArgumentException.printSuggestions(mistake, console.err().raw());
    console.err().line("See '", command.getCommandSpec().qualifiedName(), " -help'.");
    return failureCode(command);
  }

  private static int failureCode(CommandLine called) {
    return called.getCommandSpec().userObject() instanceof ConsoleCommand command
        ? command.failureCode()
        : FAILURE;
  }
}
