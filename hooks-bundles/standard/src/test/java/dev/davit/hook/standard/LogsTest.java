package dev.davit.hook.standard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.driver.LogTarget;
import dev.davit.testkit.FakeHookContext;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LogsTest {
  private final FakeHookContext task = new FakeHookContext(Path.of("/unused"));

  @Test
  void sharesTheTarget() throws Exception {
    new Logs().create(task.with("logs", Map.of("max_files", 3, "max_file_size", 2))).prestart();
    assertThat(task.shared(LogTarget.KEY)).contains(LogTarget.of("alloc/logs", "web", 3, 2 << 20));
  }

  @Test
  void sharesNothingWhenDisabled() throws Exception {
    new Logs().create(task.with("logs", Map.of("disabled", true))).prestart();
    assertThat(task.shared(LogTarget.KEY)).isEmpty();
  }
}
