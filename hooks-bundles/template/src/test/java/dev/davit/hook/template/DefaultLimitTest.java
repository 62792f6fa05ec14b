package dev.davit.hook.template;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The limit of a text at its default, and one byte past it. */
class DefaultLimitTest {
  private static final int MOST = 8 << 20;

  @AutoClose private Rig rig;

  @BeforeEach
  void startWithTheDeclaredDefault(@TempDir Path root) throws Exception {
    String declared = Files.readString(Path.of("src/main/resources/META-INF/davit/plugins.hcl"));
    Matcher setting = Pattern.compile("\"max_output_mb\"[^}]*default += (\\d+)").matcher(declared);
    assertThat(setting.find()).isTrue();
    rig = new Rig(root, Integer.parseInt(setting.group(1)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x{{sprig_repeat (subtract 1 %d) `x`}}",
        "{{sprig_repeat %d `x`}}",
        "{{file `local/in`}}"
      })
  void anOutputATextAndAFileHaveEightMebibytes(String text) throws Exception {
    Rig.Work full = task(text, MOST);
    full.startLater().call();
    assertThat(full.folder.resolve("local/out")).hasSize(MOST);

    Rig.Work over = task(text, MOST + 1);
    assertThatThrownBy(over.startLater()::call).hasMessageContaining("" + MOST);
    assertThat(over.read("local/out")).isEqualTo("before");
  }

  private Rig.Work task(String text, int size) throws IOException {
    Rig.Work task = rig.task(Rig.template("local/out", text.formatted(size), "noop"));
    Files.writeString(task.folder.resolve("local/in"), "x".repeat(size));
    Files.writeString(task.folder.resolve("local/out"), "before");
    return task;
  }
}
