package dev.davit.cli.variable;

import dev.davit.cli.remote.RemoteCommand;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Remove a variable.")
public final class VarPurgeCommand extends RemoteCommand {
  @Parameters(index = "0", paramLabel = "PATH", description = "The variable's path.")
  String path = "";

  @Option(
      names = "-check-index",
      paramLabel = "INDEX",
      description = "Remove it only if this is its index.")
  @Nullable Long checkIndex;

  @Override
  protected int run() {
    String clean = Specification.cleanPath(path);
    if (checkIndex == null) {
      client().variables().delete(clean);
    } else {
      client().variables().delete(clean, checkIndex);
    }
    out().line("Variable \"", clean, "\" is purged.");
    return OK;
  }
}
