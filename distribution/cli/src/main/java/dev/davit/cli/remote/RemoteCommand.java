package dev.davit.cli.remote;

import dev.davit.cli.console.Console;
import dev.davit.client.DavitClient;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;

/** A command that calls an agent. It boots no framework. */
public abstract class RemoteCommand extends ConsoleCommand {
  @Mixin final Connection connection = new Connection();

  private @Nullable DavitClient client;

  protected final DavitClient client() {
    if (client == null) {
      client = connection.settings(console().host()).build();
    }
    return client;
  }

  /** A client for completing a word, for which nobody waits long. */
  public final DavitClient impatientClient(Console console) {
    return connection.settings(console.host()).timeout(Duration.ofSeconds(2)).build();
  }

  protected final boolean knowsAgent() {
    return connection.knowsAgent(console().host());
  }

  /** The value of each {@code -namespace}, with nothing from the environment. */
  protected final List<String> namespaceFlags() {
    return connection.namespaces;
  }

  /** The data folder of the local agent: that of {@code -data-dir}, or else the default. */
  protected final Path dataDir() {
    return connection.dataDir(console().host());
  }
}
