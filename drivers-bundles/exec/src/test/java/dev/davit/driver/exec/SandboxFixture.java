package dev.davit.driver.exec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.driver.Command;
import dev.davit.api.driver.Execution;
import dev.davit.api.files.Directory;
import dev.davit.testing.Needs;
import dev.davit.testkit.FakeLaunch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** A started exec driver. */
@Tag(DriverFixture.ROOT)
abstract class SandboxFixture extends DriverFixture {
  @Override
  ShimDriver newDriver() {
    Needs.root();
    return new ExecDriver();
  }

  void configure(String key, Object value) throws IOException {
    context.settings(context.settings().with(key, value));
    swap();
  }

  /** Both streams of a script that runs beside the task. */
  String inside(FakeLaunch task, String script) throws Exception {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    try (Execution execution = driver.exec(task, Command.of(List.of("sh", "-c", script)))) {
      execution.await(output, output);
    }
    return output.toString(UTF_8);
  }

  Path openFolder(String name) throws IOException {
    Directory.of(temporary).createFolder(name, 0777);
    return temporary.resolve(name);
  }

  static String ownNamespace(String kind) throws IOException {
    return Files.readSymbolicLink(Path.of("/proc/self/ns", kind)) + "\n";
  }
}
