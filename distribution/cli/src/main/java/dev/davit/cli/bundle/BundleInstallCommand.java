package dev.davit.cli.bundle;

import dev.davit.cli.remote.CommandException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Deploy a bundle, in place of the one of the same name. Tasks keep running.")
public final class BundleInstallCommand extends BundleChange {
  @Parameters(paramLabel = "JAR", description = "The bundle's file.")
  Path jar = Path.of("");

  @Override
  protected int run() {
    byte[] content;
    try {
      content = Files.readAllBytes(jar);
    } catch (IOException e) {
      throw new CommandException("cannot read " + jar, e);
    }
    return report(
        client().put("bundles").body(content, "application/java-archive").timeout(PATIENCE).json());
  }
}
