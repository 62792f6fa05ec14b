package dev.davit.cli.cluster;

import dev.davit.cli.remote.RemoteCommand;
import dev.davit.client.Namespace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Create or change a namespace.")
public final class NamespaceApplyCommand extends RemoteCommand {
  @Parameters(
      index = "0",
      paramLabel = "NAME|FILE",
      description =
          "A name, or an HCL or JSON file with name, description and meta; - is standard input.")
  String input = "";

  @Option(names = "-description", paramLabel = "TEXT", description = "What it is for.")
  @Nullable String description;

  /** Nomad needs telling; here the content shows it. */
  @Option(names = "-json", hidden = true)
  boolean json;

  @Override
  protected int run() {
    // No name has a dot or a slash, so a mistyped path is not taken for one.
    boolean isFile = input.matches("-|.*[./].*") || Files.isRegularFile(Path.of(input));
    Definition base = isFile ? Definition.read(Path.of(input), "namespace", console()) : existing();
    client()
        .namespaces()
        .put(
            Namespace.of(
                base.name(), description == null ? base.description() : description, base.meta()));
    out().line("Namespace \"", base.name(), "\" is applied.");
    return OK;
  }

  private Definition existing() {
    return client().namespaces().list().stream()
        .filter(one -> one.name().equals(input))
        .map(Definition::of)
        .findFirst()
        .orElse(new Definition(input, "", Map.of()));
  }
}
