package dev.davit.hcl;

import static dev.davit.hcl.Evaluated.mistakes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each limit at its value, and one past it. */
class EdgesTest {
  static Stream<Arguments> limits() {
    return Stream.of(
        edge("nested blocks", 128, "limit of 128", n -> "a {\n".repeat(n) + "}\n".repeat(n)),
        edge(
            "nested expressions", 128, "limit of 128", n -> "a = " + "[".repeat(n) + "]".repeat(n)),
        edge("a nested value", 128, "limit of 128", n -> LimitsTest.locals(n, "1", "[%s]")),
        edge("blocks", 100_000, "100000 blocks", "a {}\n"::repeat),
        edge("a range", 1024, "limit of 1024", "a = range(%d)"::formatted),
        edge("digits", 1000, "1000 digits", n -> "a = 1" + "0".repeat(n - 1)),
        edge("zeros after the point", 1000, "1000 digits", n -> "a = 0." + "0".repeat(n) + "1"),
        edge("a precision", 1000, "1000 digits", "a = format(\"%%.%df\", 1)"::formatted),
        edge("a pattern", 2000, "limit", n -> pattern("a".repeat(n))),
        edge(
            "a pattern with counts",
            10_000,
            "limit",
            n -> pattern("a{999}".repeat(9) + "a".repeat(n - 9000))),
        edge("a password", 72, "72 bytes", n -> "a = bcrypt(\"" + "a".repeat(n) + "\", 4)"),
        edge("bcrypt's cost", 14, "evaluation limit", "a = bcrypt(\"a\", %d)"::formatted));
  }

  private static Arguments edge(String what, int most, String refusal, IntFunction<String> file) {
    return argumentSet(what, most, refusal, file);
  }

  private static String pattern(String text) {
    return "a = regex_replace(\"\", \"" + text + "\", \"\")";
  }

  @ParameterizedTest
  @MethodSource("limits")
  void theLimitIsTakenAndOneMoreIsNot(int most, String refusal, IntFunction<String> file) {
    assertThat(mistakes(file.apply(most))).isEmpty();
    assertThat(mistakes(file.apply(most + 1))).singleElement().asString().contains(refusal);
  }

  @Test
  void workIsLimitedAt32MillionCharactersEachTimeTheyAreHandled() {
    IntFunction<String> millions =
        n ->
            "locals { m = format(\"%250000s\", 1) }\na = [for i in range(" + 4 * n + ") : local.m]";

    assertThat(mistakes(millions.apply(8))).isEmpty();
    assertThat(mistakes(millions.apply(34)))
        .singleElement()
        .asString()
        .contains("evaluation limit");
  }

  @Test
  void aHundredErrorsAndAHundredWarningsAreShown() {
    Diagnostics diagnostics = new Diagnostics();
    for (int i = 0; i < 100; i++) {
      diagnostics.error(null, "e" + i);
      diagnostics.warning(null, "w" + i);
    }
    assertThat(diagnostics.render()).hasLineCount(200).doesNotContain("Further");

    diagnostics.error(null, "more");
    diagnostics.warning(null, "more");
    assertThat(diagnostics.render())
        .contains("Further errors", "Further warnings")
        .doesNotContain("more");
  }
}
