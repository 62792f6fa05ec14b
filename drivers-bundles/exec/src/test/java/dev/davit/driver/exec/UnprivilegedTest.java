package dev.davit.driver.exec;

import dev.davit.testing.Needs;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Repeats this package's tests in a JVM that runs as nobody. */
@Tag(DriverFixture.ROOT)
class UnprivilegedTest {
  @Test
  void everythingWorksWithoutRoot(@TempDir Path folder) throws Exception {
    Needs.that(Needs.isRoot(), "root, to become another user");
    // The class path may lie in root's home.
    List<String> copies = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      if (Files.exists(Path.of(entry))) {
        copies.add(folder.resolve(copies.size() + "-" + Path.of(entry).getFileName()).toString());
        DriverFixture.host("cp", "-rL", entry, copies.getLast());
      }
    }
    DriverFixture.host("chmod", "-R", "a+rX", folder.toString());
    DriverFixture.host(
        "setpriv",
        "--reuid=65534",
        "--regid=65534",
        "--clear-groups",
        "env",
        "--chdir=/",
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:TieredStopAtLevel=1",
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        "-cp",
        String.join(File.pathSeparator, copies),
        Standalone.class.getName());
  }
}
