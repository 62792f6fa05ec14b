package dev.davit.api.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
  @ParameterizedTest
  @CsvSource({
    "1h1m1.5s5ms, PT1H1M1.505S",
    "1.5h, PT90M",
    "-2us, PT-0.000002S",
    "0, PT0S",
    "'', PT0S"
  })
  void aTextOrNanosecondsAreADuration(String text, Duration expected) {
    assertThat(Data.EMPTY.with("wait", text).duration("wait")).isEqualTo(expected);
    assertThat(Data.EMPTY.with("wait", expected).duration("wait")).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"30", "1d", "s", "-", "1s ", "2600000h"})
  void anyOtherTextIsRefusedByItsKey(String text) {
    assertThatThrownBy(() -> Data.EMPTY.with("wait", text).duration("wait"))
        .hasMessageStartingWith("wait must be a duration");
  }
}
