package dev.davit.driver.exec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.data.Data;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The folder that holds each attempt's ticket, record and socket. A shim starts its task only after
 * renaming the ticket to the record, so revoking the ticket settles whether it ever will.
 */
record AttemptFiles(Path folder) {
  private static final Pattern ID = Pattern.compile("[A-Za-z0-9-]{1,64}");
  private static final String TICKET = ".ticket";
  private static final String RECORD = ".record";
  private static final String SOCKET = ".socket";

  void issueTicket(String id) throws IOException {
    Files.createFile(file(id, TICKET));
  }

  boolean hasTicket(String id) {
    return Files.exists(file(id, TICKET));
  }

  void revokeTicket(String id) throws IOException {
    Files.deleteIfExists(file(id, TICKET));
  }

  /** The record on top of the handle; nothing if there is neither. */
  Optional<ShimRecord> read(String id, Data handle) throws IOException {
    ShimRecord known = new ShimRecord(handle);
    try {
      known = known.plus(new String(Files.readAllBytes(file(id, RECORD)), UTF_8));
    } catch (NoSuchFileException absent) {
      if (handle.isEmpty()) {
        return Optional.empty();
      }
    }
    if (!known.isOfKnownVersion()) {
      throw new IOException("attempt " + id + " needs a newer exec driver");
    }
    return Optional.of(known);
  }

  /**
   * Goes through the shim's working directory, which is this folder, to fit a socket address. No
   * other process that has the pid could have a socket of this name.
   */
  Path socket(String id, ShimRecord record) {
    return Path.of("/proc/" + record.shimPid() + "/cwd").resolve(file(id, SOCKET).getFileName());
  }

  void delete(String id) throws IOException {
    Files.deleteIfExists(file(id, SOCKET));
    Files.deleteIfExists(file(id, RECORD));
  }

  List<String> ids() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(file -> file.getFileName().toString().split("\\.", 2)[0])
          .filter(ID.asMatchPredicate())
          .distinct()
          .toList();
    }
  }

  private Path file(String id, String suffix) {
    if (!ID.matcher(id).matches()) {
      throw new IllegalArgumentException("not an attempt id: " + id);
    }
    return folder.resolve(id + suffix);
  }
}
