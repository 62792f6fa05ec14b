package dev.davit.example.csi;

import io.grpc.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The storage, which the plugins of all nodes share. */
record Folders(Path root) {
  Path data(String volume) {
    return root.resolve("volumes").resolve(fileName(volume));
  }

  NavigableSet<String> ids() throws IOException {
    try (Stream<Path> all = Files.list(Files.createDirectories(root.resolve("volumes")))) {
      return new TreeSet<>(all.map(path -> path.getFileName().toString()).toList());
    }
  }

  Path existing(String volume) {
    if (!Files.exists(data(volume))) {
      throw Status.NOT_FOUND.withDescription("no volume " + volume).asRuntimeException();
    }
    return data(volume);
  }

  /** A file that exists while the controller has published the volume to the node. */
  Path attachment(String volume, String node) {
    return root.resolve("attached").resolve(fileName(volume) + "@" + fileName(node));
  }

  private static String fileName(String name) {
    if (!name.matches("\\w[\\w.\\[\\]-]*")) {
      throw Status.INVALID_ARGUMENT.withDescription("not a name: " + name).asRuntimeException();
    }
    return name;
  }
}
