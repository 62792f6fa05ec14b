package dev.davit.driver.java;

import dev.davit.api.data.Data;
import dev.davit.api.driver.Driver;
import dev.davit.api.files.Directory;
import dev.davit.testing.Needs;
import dev.davit.testkit.DriverContract;
import dev.davit.testkit.FakeLaunch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** The contract's tasks are shell scripts, so a shell stands in for the JVM. */
class JavaContractTest extends DriverContract {
  @TempDir static Path home;

  @BeforeAll
  static void installJava() throws IOException {
    Needs.root();
    Directory.of(home).createFolder("", 0755);
    JavaDriverTest.install(home, "21", "#!/bin/sh\nexec sh -c \"$2\"\n");
  }

  @Override
  protected Driver newDriver() {
    return new JavaDriver();
  }

  @Override
  protected Data settings() {
    return Data.EMPTY.with("java_home", home.toString());
  }

  @Override
  protected FakeLaunch script(FakeLaunch task, String script) {
    return task.with("class", "Shell").with("args", List.of(script));
  }
}
