package dev.davit.cli;

import dev.davit.cli.remote.ConsoleCommand;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Explain a command.")
final class HelpCommand extends ConsoleCommand {
  @Parameters(paramLabel = "COMMAND", description = "Such as: job validate")
  List<String> command = new ArrayList<>();

  @Override
  protected int run() throws Exception {
    List<String> arguments = new ArrayList<>(command);
    arguments.add("-help");
    return Davit.execute(console(), arguments.toArray(String[]::new));
  }
}
