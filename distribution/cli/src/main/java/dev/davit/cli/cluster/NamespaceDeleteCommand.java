package dev.davit.cli.cluster;

import dev.davit.cli.remote.RemoteCommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Remove a namespace.")
public final class NamespaceDeleteCommand extends RemoteCommand {
  @Parameters(index = "0", paramLabel = "NAMESPACE", description = "The whole name.")
  String name = "";

  @Override
  protected int run() {
    client().namespaces().delete(name);
    out().line("Namespace \"", name, "\" is deleted.");
    return OK;
  }
}
