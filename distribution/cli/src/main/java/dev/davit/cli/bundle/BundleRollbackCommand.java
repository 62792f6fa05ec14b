package dev.davit.cli.bundle;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Go back to the version of a bundle that ran before this one.")
public final class BundleRollbackCommand extends BundleChange {
  @Parameters(paramLabel = "NAME", description = "The bundle's symbolic name.")
  String name = "";

  @Override
  protected int run() {
    return report(onNode(client().put("bundle", name, "rollback")).timeout(PATIENCE).json());
  }
}
