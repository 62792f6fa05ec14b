package dev.davit.cli.cluster;

import dev.davit.cli.remote.Prefix;
import dev.davit.cli.remote.RemoteCommand;
import dev.davit.client.NodePool;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Show a node pool.")
public final class NodePoolInfoCommand extends RemoteCommand {
  @Parameters(index = "0", paramLabel = "POOL", description = "A name, or the start of one.")
  String name = "";

  @Option(names = "-json", description = "Print JSON.")
  boolean json;

  @Override
  protected int run() {
    NodePool pool =
        Prefix.pick("node pool", name, client().nodePools().list(), NodePool::name, NodePool::name);
    if (json) {
      out().json(pool.json());
    } else {
      Definition.of(pool).show(out());
    }
    return OK;
  }
}
