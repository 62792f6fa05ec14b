package dev.davit.cli.cluster;

import dev.davit.cli.remote.RemoteCommand;
import dev.davit.client.NodePool;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Create or change a node pool.")
public final class NodePoolApplyCommand extends RemoteCommand {
  @Parameters(
      index = "0",
      paramLabel = "FILE",
      description = "HCL with a node_pool block, or JSON; - is standard input.")
  Path file = Path.of("-");

  /** Nomad needs telling; here the content shows it. */
  @Option(names = "-json", hidden = true)
  boolean json;

  @Override
  protected int run() {
    Definition pool = Definition.read(file, "node_pool", console());
    client().nodePools().put(NodePool.of(pool.name(), pool.description(), pool.meta()));
    out().line("Node pool \"", pool.name(), "\" is applied.");
    return OK;
  }
}
