package dev.davit.driver.java;

import dev.davit.api.PluginException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;

/** An installed Java. Its {@code release} file gives the version, so no JVM has to start. */
record JavaHome(Path folder, Path program, String version) {
  /** The configured one; or else the first on the search path, or the agent's own. */
  static JavaHome find(String configured, String searchPath) throws PluginException {
    if (!configured.isEmpty()) {
      return of(Path.of(configured, "bin/java"))
          .orElseThrow(() -> PluginException.fatal("java_home needs bin/java and a release file"));
    }
    return Stream.of((searchPath + ":" + System.getProperty("java.home") + "/bin").split(":", -1))
        .flatMap(folder -> of(Path.of(folder, "java")).stream())
        .findFirst()
        .orElseThrow(() -> PluginException.fatal("no Java was found; set java_home"));
  }

  private static Optional<JavaHome> of(Path link) {
    if (!link.isAbsolute() || !Files.isExecutable(link)) {
      return Optional.empty();
    }
    try {
      Path program = link.toRealPath();
      boolean inJre =
          program.endsWith("jre/bin/java") && !Files.exists(above(program, "../release"));
      Path folder = above(program, inJre ? "../.." : ".."); // A JDK 8 keeps its runtime in jre/.
      Properties release = new Properties();
      try (InputStream in = Files.newInputStream(folder.resolve("release"))) {
        release.load(in);
      }
      String version = release.getProperty("JAVA_VERSION", "").replace("\"", "");
      return Optional.of(new JavaHome(folder, program, version));
    } catch (IOException | IllegalArgumentException _) {
      return Optional.empty(); // A version manager's script, say, which a sandbox cannot run.
    }
  }

  private static Path above(Path program, String relative) {
    return program.resolveSibling(relative).normalize();
  }
}
