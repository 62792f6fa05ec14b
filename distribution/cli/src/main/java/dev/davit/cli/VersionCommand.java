package dev.davit.cli;

import dev.davit.cli.remote.ConsoleCommand;
import picocli.CommandLine.Command;

@Command(description = "Print Davit's version.")
final class VersionCommand extends ConsoleCommand {
  @Override
  protected int run() {
    out().line(Davit.nameAndVersion());
    return OK;
  }
}
