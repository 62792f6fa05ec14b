package dev.davit.cli;

import dev.davit.cli.console.Console;
import dev.davit.hcl.Diagnostics;
import dev.davit.launcher.AgentException;
import dev.davit.launcher.Distribution;
import dev.davit.launcher.config.ConfigFiles;
import dev.davit.launcher.config.Configuration;
import dev.davit.launcher.config.Host;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how an agent is configured. */
final class AgentOptions {
  @Option(
      names = "-config",
      paramLabel = "PATH",
      description = "An HCL file, or a folder of them. Repeatable; later ones override.")
  List<Path> configs = new ArrayList<>();

  @Option(
      names = "-data-dir",
      paramLabel = "DIR",
      description = "Where the agent keeps its state. Overrides data_dir and DAVIT_DATA_DIR.")
  @Nullable Path dataDir;

  /** Shows the files' warnings and errors. Empty after an error. */
  Optional<Configuration> load() throws AgentException {
    Diagnostics diagnostics = new Diagnostics();
    Configuration configuration = read(diagnostics);
    Console.system().show(diagnostics.all());
    return diagnostics.hasErrors() ? Optional.empty() : Optional.of(configuration);
  }

  Configuration read(Diagnostics diagnostics) throws AgentException {
    if (dataDir != null && dataDir.toString().isEmpty()) {
      throw new AgentException("-data-dir is empty");
    }
    return Configuration.read(
        ConfigFiles.read(configs, diagnostics),
        Optional.ofNullable(dataDir),
        Distribution.current().catalog(),
        Host.current(),
        diagnostics);
  }
}
