package dev.davit.cli.remote;

import dev.davit.client.DavitClient;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;

/** A command that calls an agent. It boots no framework. */
public abstract class RemoteCommand extends ConsoleCommand {
  @Mixin final Connection connection = new Connection();

  private @Nullable DavitClient client;

  protected final DavitClient client() {
    if (client == null) {
      client = connection.open(console().host());
    }
    return client;
  }

  /** The data folder of the local agent: that of {@code -data-dir}, or else the default. */
  protected final Path dataDir() {
    return connection.dataDir(console().host());
  }
}
