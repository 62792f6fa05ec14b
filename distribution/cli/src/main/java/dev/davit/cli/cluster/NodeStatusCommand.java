package dev.davit.cli.cluster;

import dev.davit.cli.console.Style;
import dev.davit.cli.console.Table;
import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.Listing;
import dev.davit.cli.remote.WorkloadCommand;
import dev.davit.client.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "List nodes, or show how one stands.")
public final class NodeStatusCommand extends WorkloadCommand {
  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "NODE",
      description = "An id, or the start of one.")
  @Nullable String id;

  @Mixin final Listing listing = new Listing();

  @Option(names = "-self", description = "Show the node of the agent that is called.")
  boolean self;

  @Option(names = "-short", description = "Show only the node's own fields.")
  boolean brief;

  @Option(names = "-stats", description = "Show what the whole machine uses.")
  boolean statistics;

  @Option(names = "-quiet", description = "List only the ids.")
  boolean quiet;

  @Override
  protected int run() {
    if (id != null && self) {
      throw new CommandException("name a node or give -self, not both");
    } else if (id != null || self) {
      show(id == null ? client().nodes().self() : find().node(id));
    } else if (quiet) {
      client().nodes().list().forEach(node -> out().line(node.id()));
    } else {
      listing.show(client().get("nodes"), Node::new, this::table, "No nodes", console());
    }
    return OK;
  }

  private void show(Node node) {
    NodeReport report = new NodeReport(client(), node, tables(), out());
    if (listing.json()) {
      out().json(node.json());
    } else if (brief) {
      report.showFields();
    } else {
      report.show(statistics);
    }
  }

  private Table table(List<Node> nodes) {
    Table table =
        Table.of("ID", "Node Pool", "DC", "Name", "Class", "Drain", "Eligibility", "Status");
    for (Node node : nodes) {
      table.row(
          tables().id(node.id()),
          node.pool(),
          node.datacenter(),
          node.name(),
          node.nodeClass(),
          node.isDraining(),
          Style.status(node.eligibility()),
          Style.status(node.status()));
    }
    return table;
  }
}
