package dev.davit.driver.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.driver.Command;
import dev.davit.testkit.FakeLaunch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

  /** Linux allows a quarter of the stack's limit, which is usually 2 MiB, and never above 6. */
  @Test
  void argumentsAndVariablesTogetherAreWhatTheKernelAllows() throws Exception {
    assertThat(outputOf(withPairs(4))).isEqualTo("4 100000\n");
    assertFatal(withPairs(32), "too long");
    assertFatal(withPairs(84), "the arguments and variables are too large");
  }

  /** A pair is an argument and a variable, of 100 kB each. */
  private FakeLaunch withPairs(int count) {
    String text = "x".repeat(100_000);
    List<String> args = new ArrayList<>(List.of("-c", "echo $# ${#V1}", "sh"));
    FakeLaunch task = command("/bin/sh");
    for (int pair = 1; pair <= count; pair++) {
      args.add(text);
      task.variable("V" + pair, text);
    }
    return task.with("args", args);
  }

  @ParameterizedTest
  @CsvSource({"1048576, 32768", "65536, 8192"})
  void rotationSplitsOnlyALineThatIsTooLong(int fileSize, int longest) throws Exception {
    // The worst case: one byte more before the line, and it would begin the next file.
    String before = "a".repeat(fileSize - longest - 2) + "\n";
    String full = before + "b".repeat(longest) + "\n";
    String over = before + "b".repeat(longest + 1) + "\n";
    Path text = Files.writeString(temporary.resolve("text"), full + over);

    run(command("cat", text.toString()).logs(10, fileSize));

    assertThat(log("t.stdout.0").equals(full)).as("the line is whole").isTrue();
    assertThat(log("t.stdout.1").equals(over.strip())).as("the line is cut").isTrue();
    assertThat(log("t.stdout.2")).isEqualTo("\n");
  }
}
