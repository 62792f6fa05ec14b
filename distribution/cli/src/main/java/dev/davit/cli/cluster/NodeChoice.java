package dev.davit.cli.cluster;

import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.Lookup;
import dev.davit.client.DavitClient;
import dev.davit.client.Node;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The node that a command changes. */
final class NodeChoice {
  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "NODE",
      description = "An id, or the start of one.")
  @Nullable String id;

  @Option(names = "-self", description = "Take the node of the agent that is called.")
  boolean self;

  Node in(DavitClient client) {
    if (self == (id != null)) {
      throw new CommandException("name a node or give -self" + (self ? ", not both" : ""));
    }
    return id == null ? client.nodes().self() : new Lookup(client).node(id);
  }

  /** Whether only the start of its id was given. */
  boolean isGuess(Node node) {
    return id != null && !id.equals(node.id());
  }
}
