package dev.davit.cli.shell;

import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.RemoteCommand;
import dev.davit.client.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Say what a job or an allocation waits for, or why it failed.")
public final class WhyCommand extends RemoteCommand {
  @Option(names = "-json", description = "Print JSON.")
  boolean json;

  @Parameters(paramLabel = "JOB|ALLOC", description = "Its id, or the start of it.")
  String name = "";

  @Override
  protected int run() {
    if (name.isEmpty()) {
      throw new CommandException("name a job or an allocation");
    }
    Json explanation = client().get("why", name).json();
    if (json) {
      out().json(explanation);
    } else {
      explanation.get("Text").asText().lines().forEach(line -> out().line(line));
    }
    return OK;
  }
}
