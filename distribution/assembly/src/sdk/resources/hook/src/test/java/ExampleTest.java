package ${package};

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.testkit.TestAgent;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ExampleTest {
  @Test
  void runsInARealAgent() throws Exception {
    String job = Files.readString(Path.of("example.nomad.hcl"));

    assertThat(TestAgent.run(job, RunIdHooks.class).stdout("hello")).matches("[0-9a-f-]{36}\n");
  }
}
