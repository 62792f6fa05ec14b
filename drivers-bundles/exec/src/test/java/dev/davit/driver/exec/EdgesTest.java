package dev.davit.driver.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.driver.Command;
import dev.davit.testkit.FakeLaunch;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each limit at its value, and one past it. */
class EdgesTest extends DriverFixture {
  @Test
  void anArgumentIsShorterThan128Kibibytes() throws Exception {
    String longest = "x".repeat((128 << 10) - 1);
    FakeLaunch task = launch(command("sleep", "600"));

    assertThatNoException()
        .isThrownBy(() -> driver.exec(task, Command.of(List.of("true", longest))).close());
    assertThatThrownBy(() -> driver.exec(task, Command.of(List.of("true", longest + "x"))))
        .hasMessageContaining("128 KiB");
    assertThat(run(command("true", longest)).isSuccess()).isTrue();
    assertThatThrownBy(() -> launch(command("true", longest + "x")))
        .hasMessageContaining("too long");
  }
}
