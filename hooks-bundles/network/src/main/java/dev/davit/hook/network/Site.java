package dev.davit.hook.network;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.files.Directory;
import dev.davit.api.files.StateFiles;
import dev.davit.wire.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The hook's folder for one allocation. Its record is kept here rather than in the journal, so that
 * a network can be undone even when the journal has forgotten its allocation.
 */
record Site(Path folder, String allocationId) {
  private static final Logger LOG = LoggerFactory.getLogger(Site.class);
  private static final int FORMAT = 1;

  /** Empty if the file is missing. */
  static String textOf(Path file) throws IOException {
    return Files.exists(file) ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8) : "";
  }

  Path namespace() {
    return folder.resolve("netns");
  }

  /** Empty if nothing has been done. */
  Data read() throws IOException, PluginException {
    Path file = folder.resolve("record.json");
    if (!Files.exists(file)) {
      return Data.EMPTY;
    }
    Optional<Data> record = Json.readObject(Files.readAllBytes(file));
    if (record.isEmpty()) {
      LOG.warn("{} is damaged, so the firewall may keep rules of that allocation", file);
    } else if (record.get().number("format") > FORMAT) {
      throw PluginException.fatal(file + " was written by a newer version of the network hook");
    }
    return record.orElse(Data.EMPTY);
  }

  /** Durably, and all or nothing. */
  Data write(Data record) throws IOException {
    StateFiles.in(folder).write("record.json", Json.write(record.with("format", FORMAT)));
    return record;
  }

  /** A file that tasks of any user read, through a mount. */
  Path publish(String name, String text) throws IOException {
    Path file = Files.writeString(folder.resolve(name), text, StandardCharsets.UTF_8);
    return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
  }

  void delete() throws IOException {
    if (Files.exists(folder)) {
      Directory.of(Objects.requireNonNull(folder.getParent())).delete(allocationId);
    }
  }
}
