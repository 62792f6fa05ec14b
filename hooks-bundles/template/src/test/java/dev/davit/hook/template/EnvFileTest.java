package dev.davit.hook.template;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EnvFileTest {
  @Test
  void readsQuotesCommentsAndAnyLineEnding() {
    assertThat(
            EnvFile.read(
                "\uFEFFA = two words # note\r\n\n # B=no\nexport\tC=\"a\\u00e9\\n\"'\\t #' x\nD=\nexport=1\nE=a=\\b"))
        .isEqualTo(
            Map.of("A", "two words", "C", "aé\n\\t # x", "D", "", "export", "1", "E", "a=\\b"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"hunter2", "1hunter2=a", "A='hunter2", "A=\"hunter2\\q\"", "A=\"hunter2\\u0000\""})
  void aMistakeIsNamedByItsLineAlone(String line) {
    assertThatThrownBy(() -> EnvFile.read("OK=1\n" + line))
        .hasMessageStartingWith("line 2 of its output")
        .hasMessageNotContaining("hunter2");
  }
}
