package dev.davit.hook.template.engine;

import static dev.davit.hook.template.engine.Renderings.render;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import dev.davit.api.data.Data;
import dev.davit.hook.template.TemplatePlugin;
import dev.davit.testkit.FakePluginContext;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each limit at its value, and one past it. */
class EdgesTest {
  static Stream<Arguments> limits() {
    return Stream.of(
        edge("an output", Renderings.LIMIT, "limit of 1048576", n -> "é" + "x".repeat(n - 2)),
        edge(
            "a text on the way",
            Renderings.LIMIT,
            "limit of 1048576",
            "{{len (sprig_repeat %d `x`)}}"::formatted),
        edge(
            "millions of steps",
            4,
            "limit of its work",
            "{{range %d000}}{{range 500}}{{end}}{{end}}"::formatted),
        edge(
            "calls",
            500,
            "500 deep",
            n ->
                "{{define `a`}}{{if .}}{{template `a` subtract 1 .}}{{end}}{{end}}{{template `a` "
                    + (n - 2)
                    + "}}"),
        edge("actions", 300, "300 deep", n -> "{{if 1}}".repeat(n) + "{{end}}".repeat(n)),
        edge(
            "parentheses", 100, "100 deep", n -> "{{" + "(".repeat(n) + "1" + ")".repeat(n) + "}}"),
        edge(
            "a value",
            200,
            "200 deep",
            "{{$v := 1}}{{range %d}}{{$v = sprig_list $v}}{{end}}{{$v}}"::formatted),
        edge("a pattern", 10_000, "limit", n -> "{{regexMatch `" + "a".repeat(n) + "` ``}}"),
        edge(
            "a pattern's length times its count",
            250,
            "limit",
            n -> "{{regexMatch `a{1000}" + "b".repeat(n - 7) + "` ``}}"),
        edge("digits", 1000, "1000 digits", n -> "{{sprig_mulf 1" + " 10".repeat(n - 1) + "}}"),
        edge("a pattern's count", 1000, "limit", "{{regexMatch `a{%d}` ``}}"::formatted));
  }

  private static Arguments edge(String what, int most, String refusal, IntFunction<String> text) {
    return argumentSet(what, most, refusal, text);
  }

  @ParameterizedTest
  @MethodSource("limits")
  void theLimitIsTakenAndOneMoreIsNot(int most, String refusal, IntFunction<String> text) {
    assertThatNoException().isThrownBy(() -> render(text.apply(most)));
    assertThatThrownBy(() -> render(text.apply(most + 1))).hasMessageContaining(refusal);
  }

  @Test
  void theOutputsLimitCanBeRaisedTo512(@TempDir Path folder) throws Exception {
    FakePluginContext node = new FakePluginContext(folder);
    node.settings(Data.EMPTY.with("max_output_mb", 512));
    assertThatNoException().isThrownBy(() -> new TemplatePlugin().start(node));

    node.settings(Data.EMPTY.with("max_output_mb", 513));
    assertThatThrownBy(() -> new TemplatePlugin().start(node)).hasMessageContaining("at most 512");
  }
}
