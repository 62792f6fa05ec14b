package dev.davit.cli.bundle;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Remove a deployed bundle, and go back to the built-in one if there is one.")
public final class BundleRemoveCommand extends BundleChange {
  @Parameters(paramLabel = "NAME", description = "A symbolic name, or a file of the deploy folder.")
  String name = "";

  @Override
  protected int run() {
    onNode(client().delete("bundle", name)).timeout(PATIENCE).send();
    out().line("Removed ", name);
    onNode(client().get("bundles")).json().items().stream()
        .filter(bundle -> bundle.get("SymbolicName").asText().equals(name))
        .findFirst()
        .ifPresent(this::report);
    return OK;
  }
}
