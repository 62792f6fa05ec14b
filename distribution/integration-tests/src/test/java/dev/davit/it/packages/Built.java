package dev.davit.it.packages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.it.process.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;

/** What {@code mvn package} has left. */
final class Built {
  static final String VERSION = System.getProperty("davit.version");

  private Built() {}

  static Path file(String ending) {
    Path file = Sandbox.CHECKOUT.resolve("distribution/target/davit-" + VERSION + ending);
    assertThat(file).as("a package, which -Dquick leaves out without -Ppackages").exists();
    return file;
  }

  /** Unpacks the archive, read-only, and makes it the sandbox's distribution. */
  static Path unpack(Sandbox sandbox) throws Exception {
    Path folder = Files.createDirectory(sandbox.path("R&D tools"));
    sandbox
        .start(sandbox.command("tar", "-xzf", file(".tar.gz").toString(), "-C", folder.toString()))
        .exitsWith(0);
    sandbox.start(sandbox.command("chmod", "-R", "a-w", folder.toString())).exitsWith(0);
    Path home = folder.resolve("davit-" + VERSION);
    sandbox.useDistribution(home);
    return home;
  }
}
