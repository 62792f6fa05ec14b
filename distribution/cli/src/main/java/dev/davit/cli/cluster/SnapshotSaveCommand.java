package dev.davit.cli.cluster;

import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.RemoteCommand;
import dev.davit.client.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Save all the cluster's records to a file, but not its key.")
public final class SnapshotSaveCommand extends RemoteCommand {
  @Parameters(paramLabel = "FILE", description = "Replaced only by a whole snapshot.")
  Path file = Path.of("");

  @Override
  protected int run() {
    Response snapshot = client().get("operator", "snapshot").send();
    try {
      write(snapshot.bytes());
    } catch (IOException e) {
      throw new CommandException("cannot write " + file, e);
    }
    out().line("Saved the records at index " + snapshot.index() + " to " + file);
    if (snapshot.header("X-Nomad-KnownLeader").orElse("").equals("false")) {
      out().line("The agent cannot reach etcd, so later writes may be missing");
    }
    return OK;
  }

  private void write(byte[] content) throws IOException {
    // Which only its owner can read: jobs may hold secrets.
    Path draft = Files.createTempFile(file.toAbsolutePath().resolveSibling(""), ".snapshot", "");
    try {
      Files.write(draft, content, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
