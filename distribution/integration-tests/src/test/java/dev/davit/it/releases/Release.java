package dev.davit.it.releases;

import dev.davit.it.process.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The folder of fixtures that one release has left. */
record Release(String name) {
  private static final Path MODULE = Sandbox.CHECKOUT.resolve("distribution/integration-tests");
  private static final Path ALL = MODULE.resolve("releases");

  static List<Release> all() throws IOException {
    try (Stream<Path> files = Files.list(ALL)) {
      return files
          .filter(Files::isDirectory)
          .sorted()
          .map(folder -> new Release(folder.getFileName().toString()))
          .toList();
    }
  }

  /** A file from which the next release's fixtures are made. */
  static String source(String file) throws IOException {
    return Files.readString(MODULE.resolve("src/test/resources/releases").resolve(file));
  }

  Path folder() {
    return ALL.resolve(name);
  }

  Path file(String file) {
    return folder().resolve(file);
  }

  String text(String file) throws IOException {
    return Files.readString(file(file));
  }
}
