package dev.davit.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "help", description = "Explain a command.")
final class HelpCommand implements Callable<Integer> {
  @Parameters(paramLabel = "COMMAND", description = "Such as: job validate")
  List<String> command = new ArrayList<>();

  @Override
  public Integer call() {
    List<String> arguments = new ArrayList<>(command);
    arguments.add("-help");
    return Davit.execute(arguments.toArray(String[]::new));
  }
}
