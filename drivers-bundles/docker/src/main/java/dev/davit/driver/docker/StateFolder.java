package dev.davit.driver.docker;

import dev.davit.api.PluginContext;
import dev.davit.api.data.Data;
import dev.davit.api.files.Directory;
import dev.davit.wire.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/** A folder in the driver's state directory, with a small JSON record for each thing. */
final class StateFolder {
  static final String ATTEMPTS = "attempts";
  static final String NETWORKS = "networks";
  static final String IMAGES = "images";

  private static final int FORMAT = 1;
  private static final String RECORD = ".json";

  private final Directory folder;

  StateFolder(PluginContext context, String name) {
    folder = Directory.of(context.stateDirectory().resolve(name));
  }

  /** A file that goes with the record. */
  Path file(String id, String suffix) {
    return folder.path().resolve(id + suffix);
  }

  Directory folder(String id, String suffix) {
    return folder.resolve(id + suffix);
  }

  boolean has(String id) {
    return !Files.notExists(file(id, RECORD));
  }

  /** Empty if there is none, or a crash of the machine has cut it short. */
  Data read(String id) throws IOException {
    try {
      Data stored = Json.readObject(Files.readAllBytes(file(id, RECORD))).orElse(Data.EMPTY);
      if (stored.number("format") > FORMAT) {
        throw new IOException(file(id, RECORD) + " was written by a newer docker driver");
      }
      return stored;
    } catch (NoSuchFileException _) {
      return Data.EMPTY;
    }
  }

  void write(String id, Data content) throws IOException {
    writeFile(id, RECORD, Json.write(content.with("format", FORMAT)));
  }

  /** Any user of a container can read it, once it is mounted there. */
  void writeFile(String id, String suffix, byte[] content) throws IOException {
    folder.createFolder("", 0700);
    folder.write(id + suffix, content, 0644);
  }

  /** The record goes last, as it is what leads to the other files. */
  void delete(String id, String... suffixes) throws IOException {
    for (String suffix : suffixes) {
      Files.deleteIfExists(file(id, suffix));
    }
    Files.deleteIfExists(file(id, RECORD));
  }

  List<String> ids() throws IOException {
    if (Files.notExists(folder.path())) {
      return List.of();
    }
    return folder.list("").stream()
        .filter(name -> name.endsWith(RECORD))
        .map(name -> name.substring(0, name.length() - RECORD.length()))
        .toList();
  }
}
