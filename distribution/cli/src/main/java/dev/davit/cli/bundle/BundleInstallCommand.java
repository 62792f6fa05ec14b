package dev.davit.cli.bundle;

import dev.davit.cli.remote.CommandException;
import dev.davit.client.DavitException;
import dev.davit.client.Node;
import dev.davit.client.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Deploy a bundle, in place of the one of the same name. Tasks keep running.")
public final class BundleInstallCommand extends BundleChange {
  @Parameters(paramLabel = "JAR", description = "The bundle's file.")
  Path jar = Path.of("");

  @Option(names = "-all-nodes", description = "Go node by node, and stop at the first failure.")
  boolean allNodes;

  @Override
  protected int run() {
    if (allNodes && !node.isEmpty()) {
      throw new CommandException("give -node or -all-nodes, not both");
    }
    byte[] content;
    try {
      content = Files.readAllBytes(jar);
    } catch (IOException e) {
      throw new CommandException("cannot read " + jar, e);
    }
    return allNodes ? installEverywhere(content) : report(onNode(upload(content)).json());
  }

  private int installEverywhere(byte[] content) {
    List<Node> nodes =
        client().nodes().list("").stream().sorted(Comparator.comparing(Node::name)).toList();
    for (int done = 0; done < nodes.size(); done++) {
      Node next = nodes.get(done);
      if (Set.of("down", "disconnected").contains(next.status())) {
        out().line(next.name(), ": skipped, since it is down; install there once it is back");
        continue;
      }
      try {
        report(next.name() + ": ", upload(content).query("node_id", next.id()).json());
      } catch (DavitException e) {
        List<String> left = nodes.stream().skip(done + 1L).map(Node::name).toList();
        throw new CommandException(
            "stopped at %s: %s%s"
                .formatted(
                    next.name(),
                    e.getMessage(),
                    left.isEmpty() ? "" : "\nNot tried: " + String.join(", ", left)));
      }
    }
    return OK;
  }

  private Request upload(byte[] content) {
    return client().put("bundles").body(content, "application/java-archive").timeout(PATIENCE);
  }
}
