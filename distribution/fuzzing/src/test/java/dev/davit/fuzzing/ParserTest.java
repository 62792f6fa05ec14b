package dev.davit.fuzzing;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParserTest {
  @ParameterizedTest
  @CsvSource({
    "NumberFormatException, 0 0 x, true",
    "For input string: x, 0 0 x, true",
    "java.util.List near anException, anException, true",
    "5exception is no day, 0 0 5ExceptionL, false",
    "x is no day, 0 0 x, false"
  })
  void javaShowsUnlessItIsQuotedFromTheInput(String message, String input, boolean shows) {
    assertThat(Parser.showsJava(message, input)).isEqualTo(shows);
  }
}
