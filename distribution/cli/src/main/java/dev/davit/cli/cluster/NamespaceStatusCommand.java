package dev.davit.cli.cluster;

import dev.davit.cli.remote.Prefix;
import dev.davit.cli.remote.RemoteCommand;
import dev.davit.client.Namespace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Show a namespace.")
public final class NamespaceStatusCommand extends RemoteCommand {
  @Parameters(index = "0", paramLabel = "NAMESPACE", description = "A name, or the start of one.")
  String name = "";

  @Option(names = "-json", description = "Print JSON.")
  boolean json;

  @Override
  protected int run() {
    Namespace namespace =
        Prefix.pick(
            "namespace", name, client().namespaces().list(), Namespace::name, Namespace::name);
    if (json) {
      out().json(namespace.json());
    } else {
      Definition.of(namespace).show(out());
    }
    return OK;
  }
}
