package dev.davit.hook.csi;

import dev.davit.api.data.Data;
import dev.davit.wire.Json;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A folder of small JSON files, each written whole and durably. They hold no secrets. */
record DataFiles(Path folder) {
  private static final int FORMAT = 1;
  private static final String SUFFIX = ".json";
  private static final String DRAFT = ".draft";
  private static final Logger LOG = LoggerFactory.getLogger(DataFiles.class);

  /** Also removes what a crash has left half written. */
  List<Data> readAll() throws IOException {
    List<Data> all = new ArrayList<>();
    if (!Files.isDirectory(folder)) {
      return all;
    }
    try (DirectoryStream<Path> drafts = Files.newDirectoryStream(folder, "*" + DRAFT)) {
      for (Path draft : drafts) {
        Files.delete(draft);
      }
    }
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*" + SUFFIX)) {
      for (Path file : files) {
        Optional<Data> data = Json.readObject(Files.readAllBytes(file));
        if (data.isEmpty()) {
          LOG.warn("{} is damaged, and is left out", file);
        } else if (data.get().number("format") > FORMAT) {
          throw new IOException(file + " was written by a later version");
        } else {
          all.add(data.get().with("format", null));
        }
      }
    }
    return all;
  }

  void write(String name, Data data) throws IOException {
    Path draft = Files.createDirectories(folder).resolve(name + DRAFT);
    Files.write(draft, Json.write(data.with("format", FORMAT)));
    force(draft);
    Files.move(draft, folder.resolve(name + SUFFIX), StandardCopyOption.ATOMIC_MOVE);
    force(folder);
  }

  void delete(String name) throws IOException {
    Files.deleteIfExists(folder.resolve(name + DRAFT));
    Files.deleteIfExists(folder.resolve(name + SUFFIX));
  }

  private static void force(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      channel.force(true);
    }
  }
}
