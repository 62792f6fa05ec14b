package dev.davit.cli;

import dev.davit.cli.console.Console;
import dev.davit.config.AgentConfig;
import dev.davit.launcher.Agent;
import dev.davit.launcher.AgentException;
import dev.davit.launcher.DataFolder;
import dev.davit.launcher.Distribution;
import dev.davit.launcher.Logging;
import dev.davit.launcher.config.Configuration;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description = "Fill an empty store from a snapshot, while the agent is stopped.",
    footer = "%nGive it the agent's own flags: the store is the one that its configuration names.")
final class SnapshotRestoreCommand implements Callable<Integer> {
  @Mixin AgentOptions options = new AgentOptions();

  @Parameters(paramLabel = "FILE", description = "What snapshot save wrote.")
  Path file = Path.of("");

  @Override
  public Integer call() throws AgentException {
    Optional<AgentConfig> config = options.load().map(Configuration::agent);
    if (config.isEmpty()) {
      return Davit.FAILURE;
    }
    Logging.setLevel("ERROR");
    try (DataFolder folder = DataFolder.open(config.get().dataDir())) {
      int records = Agent.restore(Distribution.current(), config.get(), file);
      String store =
          config
              .get()
              .etcd()
              .map(etcd -> "etcd, under " + etcd.prefix())
              .orElse(folder.path().toString());
      Console.system().out().line("Restored " + records + " records to " + store);
    }
    return 0;
  }
}
