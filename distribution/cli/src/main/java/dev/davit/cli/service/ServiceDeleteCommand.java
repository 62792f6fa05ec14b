package dev.davit.cli.service;

import dev.davit.cli.remote.RemoteCommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Unlist an instance of a service.")
public final class ServiceDeleteCommand extends RemoteCommand {
  @Parameters(index = "0", paramLabel = "SERVICE", description = "The service's name.")
  String name = "";

  @Parameters(
      index = "1",
      paramLabel = "INSTANCE",
      description = "Its id, as service info -verbose shows it.")
  String id = "";

  @Override
  protected int run() {
    client().services().delete(name, id);
    out().line("Instance \"", id, "\" is unlisted.");
    return OK;
  }
}
