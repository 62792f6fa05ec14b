package dev.davit.it.packages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.it.process.Command;
import dev.davit.it.process.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * Maven for projects outside this build. It is offline, with all that this build has fetched but
 * Davit's own artifacts, which must come from the distribution.
 */
record Maven(Sandbox sandbox, Path repository) {
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  static Maven in(Sandbox sandbox) throws IOException {
    Path repository = Files.createDirectory(sandbox.path("repository"));
    try (Stream<Path> groups = Files.list(Path.of(System.getProperty("maven.repository")))) {
      for (Path group : groups.filter(folder -> !folder.endsWith("dev")).toList()) {
        Files.createSymbolicLink(repository.resolve(group.getFileName()), group);
      }
    }
    return new Maven(sandbox, repository);
  }

  /** It must succeed. Gives the output. */
  String run(String folder, String... arguments) throws Exception {
    ProcessBuilder builder =
        sandbox
            .command(
                System.getProperty("maven.home") + "/bin/mvn",
                "--batch-mode",
                "--offline",
                "-Daether.offline.protocols=file",
                // So that it does not matter which mirror this build has used.
                "-Daether.enhancedLocalRepository.trackingFilename=_none",
                "-Dmaven.repo.local=" + repository)
            .directory(sandbox.path(folder).toFile());
    builder.command().addAll(List.of(arguments));
    // On this build's own Java, which may be an older one that has to find a JDK 25.
    builder.environment().put("JAVA_HOME", System.getProperty("maven.java"));
    builder.environment().put("JAVA25_HOME", System.getProperty("java.home"));
    String options = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Duser.home=" + sandbox.path("");
    builder.environment().put("MAVEN_OPTS", options);
    Command maven = sandbox.start(builder);
    Command.patiently().atMost(PATIENCE).until(() -> !maven.isAlive());
    assertThat(maven.exitCode()).as(maven.stdout() + maven.stderr()).isZero();
    return maven.stdout();
  }

  /** Does what {@code install:install-file} would with a jar and its POM. */
  void install(Path folder, String artifact) throws IOException {
    Path target =
        Files.createDirectories(repository.resolve("dev/davit/" + artifact + "/" + Built.VERSION));
    for (String ending : List.of(".jar", ".pom")) {
      Files.copy(
          folder.resolve(artifact + ending),
          target.resolve(artifact + "-" + Built.VERSION + ending));
    }
  }
}
