package dev.davit.cli.remote;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;

/**
 * An agent that runs on this machine, as it announces itself in its data folder. It keeps that file
 * locked, so that a dead agent's token is not sent to whoever has its port now.
 */
public record LocalAgent(Path dataDir, String address, Optional<Path> caFile) {
  private static final String FILE = "api.properties";
  private static final String VERSION = "1";

  /** Empty if no agent runs there, or this user may not know. */
  public static Optional<LocalAgent> find(Path dataDir) {
    try (FileChannel file = FileChannel.open(dataDir.resolve(FILE))) {
      Properties entries = new Properties();
      entries.load(Channels.newInputStream(file));
      String address = entries.getProperty("address");
      if (address == null || !VERSION.equals(entries.getProperty("version")) || !isLocked(file)) {
        return Optional.empty();
      }
      String caFile = entries.getProperty("ca_file");
      return Optional.of(
          new LocalAgent(
              dataDir, address, caFile == null ? Optional.empty() : Optional.of(Path.of(caFile))));
    } catch (IOException | IllegalArgumentException _) {
      return Optional.empty();
    }
  }

  private static boolean isLocked(FileChannel file) throws IOException {
    try {
      return file.tryLock(0, Long.MAX_VALUE, true) == null;
    } catch (OverlappingFileLockException _) {
      return true; // By this very process.
    }
  }

  /** Lets {@link #find} find it, until the result is closed or the process ends. */
  public Closeable announce() throws IOException {
    Properties entries = new Properties();
    entries.setProperty("version", VERSION);
    entries.setProperty("address", address);
    caFile.ifPresent(file -> entries.setProperty("ca_file", file.toAbsolutePath().toString()));
    // A new file, since a command may be trying the lock of the old one.
    Path draft = dataDir.resolve(FILE + ".new");
    Files.deleteIfExists(draft);
    FileChannel file =
        FileChannel.open(
            draft,
            Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE),
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    try {
      file.lock();
      entries.store(Channels.newOutputStream(file), null);
      Files.move(draft, dataDir.resolve(FILE), StandardCopyOption.ATOMIC_MOVE);
      return file;
    } catch (IOException e) {
      file.close();
      throw e;
    }
  }

  /** Empty if the agent has none, or this user may not read it. */
  Optional<String> token() {
    try {
      return Optional.of(Files.readString(dataDir.resolve("admin.token")).strip());
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  boolean isAt(String other) {
    String plain = other.endsWith("/") ? other.substring(0, other.length() - 1) : other;
    return plain.equals(address) || plain.replace("://localhost:", "://127.0.0.1:").equals(address);
  }
}
