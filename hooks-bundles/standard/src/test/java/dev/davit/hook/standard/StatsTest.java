package dev.davit.hook.standard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.driver.Usage;
import dev.davit.api.hook.TaskHook;
import dev.davit.testkit.FakeHookContext;
import dev.davit.testkit.FakePluginContext;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StatsTest {
  private final FakePluginContext node = new FakePluginContext(Path.of("/unused"));
  private TaskHook hook;

  @BeforeEach
  void create() {
    Stats stats = new Stats();
    stats.start(node);
    hook = stats.create(new FakeHookContext(Path.of("/unused")));
  }

  private static Usage used(double userSeconds, double systemSeconds) {
    return Usage.NONE
        .with(Usage.USER_NANOS, userSeconds * 1e9)
        .with(Usage.SYSTEM_NANOS, systemSeconds * 1e9);
  }

  private Usage after(long millis, Usage usage) throws Exception {
    node.advance(Duration.ofMillis(millis));
    return hook.measure(usage);
  }

  @Test
  void ratesCoverTheTimeSinceTheStartAndThenSinceTheLastQuestion() throws Exception {
    hook.poststart();
    Usage first = after(4000, used(2, 1).withProcesses(Map.of("7", used(1, 0))));
    assertThat(first.get(Usage.USER_PERCENT)).isEqualTo(50);
    assertThat(first.get(Usage.SYSTEM_PERCENT)).isEqualTo(25);
    assertThat(first.get(Usage.CPU_MHZ)).isEqualTo(1500);
    assertThat(first.processes().get("7").get(Usage.CPU_PERCENT)).isEqualTo(25);
    assertThat(after(2000, used(6, 1)).get(Usage.CPU_PERCENT)).isEqualTo(200);
  }

  @Test
  void aQuickSecondQuestionKeepsTheLongerWindow() throws Exception {
    hook.poststart();
    after(1990, used(1, 0));
    assertThat(after(10, used(1, 0)).get(Usage.CPU_PERCENT)).isEqualTo(50);
  }

  @Test
  void claimsNoRateThatItCannotKnow() throws Exception {
    hook.resume();
    assertThat(after(1000, used(500, 0)).measured()).doesNotContain(Usage.CPU_PERCENT);
    assertThat(after(2000, used(501, 0)).get(Usage.CPU_PERCENT)).isEqualTo(50);
    assertThat(after(2000, Usage.NONE.with(Usage.RSS, 1)).measured()).containsExactly(Usage.RSS);
  }
}
