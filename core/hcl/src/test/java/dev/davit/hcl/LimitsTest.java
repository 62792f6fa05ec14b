package dev.davit.hcl;

import static dev.davit.hcl.Evaluated.mistakes;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LimitsTest {
  private static final int MANY = 50_000;

  @Test
  void aFileMayFillTheSizeLimitButNotPassIt() {
    String full = "#".repeat(Limits.FILE_BYTES);
    assertThat(mistakes(full)).isEmpty();
    assertThat(mistakes(full + "#")).singleElement().asString().contains("limit of 4 MiB");
  }

  @Test
  void anEndlessStreamIsNotReadToItsEnd() throws IOException {
    InputStream endless =
        new InputStream() {
          @Override
          public int read() {
            return '#';
          }
        };
    assertThat(Source.read("-", endless).defect().orElseThrow().message()).contains("4 MiB");
  }

  @Test
  void aFunctionReadsNoLargerFile(@TempDir Path folder) throws IOException {
    Files.write(folder.resolve("full"), new byte[Limits.FILE_BYTES]);
    Files.write(folder.resolve("big"), new byte[Limits.FILE_BYTES + 1]);
    Inputs inputs = new Inputs(Map.of(), List.of(), Map.of(), folder);
    assertThat(Evaluated.file("a = file(\"full\")", inputs).attributes()).hasSize(1);
    assertThat(Evaluated.diagnostics(Source.of("job.hcl", "a = file(\"big\")"), inputs).render())
        .contains("limit of 4 MiB");
  }

  static Stream<Named<String>> deepFiles() {
    return Stream.of(
        Named.of("blocks", "a {\n".repeat(MANY) + "}\n".repeat(MANY)),
        nested("", "(", ")", ""),
        nested("", "[", "]", ""),
        nested("", "{a=", "}", ""),
        nested("", "abs(", ")", ""),
        nested("", "a[", "]", ""),
        nested("", "\"${", "}\"", ""),
        nested("", "-", "", ""),
        nested("", "!", "", ""),
        nested("", "true ? 1 : ", "", ""),
        nested("", "[for a in [1] : ", "]", ""),
        nested("", "", "[*]", ""),
        nested("\"", "%{if true}", "%{endif}", "\""),
        nested("jsondecode(\"", "[", "]", "\")"),
        nested("yamldecode(\"", "[", "]", "\")"),
        nested("yamldecode(\"", "- ", "", "\")"),
        nested("regex_replace(1, \"", "(", ")", "\", 1)"),
        Named.of("locals", locals(200, "1", "[%s]")));
  }

  private static Named<String> nested(String before, String open, String close, String after) {
    return Named.of(
        before + open + close + after,
        "a = " + before + open.repeat(MANY) + "1" + close.repeat(MANY) + after);
  }

  /** Each local is made of the one before, which the step names as {@code %s}. */
  static String locals(int count, String first, String step) {
    return IntStream.range(0, count)
        .mapToObj(i -> "l" + (i + 1) + " = " + step.replace("%s", "local.l" + i) + "\n")
        .collect(joining("", "locals {\nl0 = " + first + "\n", "}\n"));
  }

  @ParameterizedTest
  @MethodSource("deepFiles")
  void deepNestingIsRefused(String text) {
    assertThat(mistakes(text)).singleElement().asString().contains("limit");
  }

  @Test
  void theDeepestNestingAllowedFitsAVirtualThreadsStack() throws InterruptedException {
    int depth = Limits.DEPTH / 2 - 1;
    Value[] result = new Value[1];
    String text = "upper(\"a${".repeat(depth) + "1" + "}\")".repeat(depth);
    Thread.ofVirtual().start(() -> result[0] = Evaluated.value(text)).join();
    assertThat(result[0]).isEqualTo(Value.of("A".repeat(depth) + "1"));
  }

  @Test
  void longChainsAreNotNesting() {
    assertThat(Evaluated.value("0" + " + 1".repeat(MANY))).isEqualTo(Value.of(MANY));
    assertThat(mistakes(locals(10_000, "0", "%s + 1"))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "range(1025)",
        "[for a in range(1000) : [for b in range(1000) : [for c in range(1000) : 1]]]",
        "[for a in range(1000) : [for b in range(1000) : [for c in range(1000) : 1 if false]]]",
        "try([for a in range(1000) : [for b in range(1000) : range(1000)]], 1)",
        "\"%{for a in range(1000)}%{for b in range(1000)}%{for c in range(1000)}%{endfor}%{endfor}%{endfor}\"",
        "setproduct(range(1000), range(1000), range(1000))",
        "format(\"%999999999s\", 1)",
        "format(\"%.999999999f\", 1)",
        "indent(9999999999, \"\\n\")",
        "replace(format(\"%99999s\", 1), \" \", format(\"%99999s\", 1))",
        "regex_replace(format(\"%99999s\", 1), \" \", format(\"%99999s\", 1))",
        "regex_replace(1, \"((a{999}){999}){999}\", 1)",
        "bcrypt(\"a\", 30)",
        "1e999999999",
        "1e900 * 1e900",
        "jsondecode(\"1e999999999\")",
        "yamldecode(join(\"\\n\", concat([\"- &a0 1\"], [for i in range(60) : \"- &a${i + 1} [*a${i}, *a${i}]\"])))"
      })
  void aSmallExpressionCannotAskForEndlessWork(String expression) {
    assertThat(mistakes("a = " + expression)).singleElement().asString().contains("limit");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"${%s}${%s}\"", "[%s, %s]", "{ a = %s, b = %s }"})
  void doublingLocalsAreRefused(String step) {
    assertThat(mistakes(locals(100, "\"a\"", step))).singleElement().asString().contains("limit");
  }

  private static String dynamic(int count, String content) {
    return "dynamic \"b\" {\nfor_each = range(" + count + ")\ncontent {\n" + content + "\n}\n}";
  }

  @Test
  void dynamicBlocksMayMakeThousandsButNotMillions() {
    assertThat(mistakes(dynamic(100, dynamic(100, "a = \"task-${b.key}\"")))).isEmpty();
    assertThat(mistakes(dynamic(1000, dynamic(1000, ""))))
        .singleElement()
        .asString()
        .contains("limit of 100000 blocks");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a%d = ?\n", "a%d = nothing()\n", "a = %d\n"})
  void theListOfMistakesIsCutShort(String line) {
    String text = IntStream.range(0, MANY).mapToObj(line::formatted).collect(joining());
    assertThat(mistakes(text))
        .hasSize(Limits.DIAGNOSTICS + 1)
        .endsWith("Further errors are not shown.");
  }
}
