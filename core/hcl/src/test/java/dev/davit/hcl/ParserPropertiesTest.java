package dev.davit.hcl;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ParserPropertiesTest {
  private static final String SEED = "20260101";
  private static final List<String> FRAGMENTS =
      List.of(
          "{",
          "}",
          "[",
          "]",
          "(",
          ")",
          "\"",
          "${",
          "%{",
          "~}",
          "$",
          "\\",
          "\\u",
          "<<A\n",
          "<<-A\n",
          "\nA\n",
          "\n",
          "\r",
          "\t",
          " ",
          "#",
          "/*",
          "*/",
          "=",
          "=>",
          ",",
          ".",
          "...",
          "?",
          ":",
          "*",
          "-",
          "0",
          "-1",
          "1e9",
          "99999999999999999999",
          "null",
          "for ",
          " if ",
          "[]",
          "{}",
          "\"\"",
          "%",
          "\0",
          "é",
          "😀",
          "\uFEFF");

  @Property(seed = SEED, tries = 300)
  void aValueThatIsWrittenReadsBack(@ForAll("values") Value value) {
    assertThat(Evaluated.value(write(value))).isEqualTo(value);
  }

  @Property(seed = SEED, tries = 200)
  void aValueSurvivesJsonAndYaml(@ForAll("values") Value value) {
    assertThat(Evaluated.value("jsondecode(jsonencode(" + write(value) + "))")).isEqualTo(value);
    assertThat(Evaluated.value("yamldecode(yamlencode(" + write(value) + "))")).isEqualTo(value);
  }

  @Property(seed = SEED, tries = 200)
  void aHeredocHoldsItsLines(@ForAll("lines") List<String> lines) {
    Value expected = Value.of(lines.stream().map(line -> "|" + line + "\n").collect(joining()));
    assertThat(Evaluated.value(heredoc("<<", "", lines))).isEqualTo(expected);
    assertThat(Evaluated.value(heredoc("<<-", " \t ", lines))).isEqualTo(expected);
  }

  @Property(seed = SEED, tries = 100)
  void howAFileWasSavedDoesNotChangeIt(
      @ForAll("values") Value value, @ForAll("lines") List<String> lines) {
    String text =
        "# note\nb \"label\" {\n  a = %s // note\n}\nh = %s"
            .formatted(write(value), heredoc("<<-", "  ", lines));
    String windows = text.replace("\n", "\r\n");
    List<Object> expected = content(text.getBytes(UTF_8));

    assertThat(
            List.of(
                windows.getBytes(UTF_8),
                ("\uFEFF" + text).getBytes(UTF_8),
                ("\uFEFF" + windows).getBytes(UTF_8),
                ("\uFEFF" + windows).getBytes(UTF_16LE),
                ("\uFEFF" + text).getBytes(UTF_16BE),
                text.replace("\n", "\r").getBytes(UTF_8),
                text.replaceFirst("\n", "\r\n").getBytes(UTF_8),
                text.stripTrailing().getBytes(UTF_8)))
        .allSatisfy(saved -> assertThat(content(saved)).isEqualTo(expected));
  }

  @Property(seed = SEED, tries = 6000)
  void aDamagedFileGivesAResultOrAnError(@ForAll("samples") String sample, @ForAll Random random) {
    List<String> damaged = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      damaged.add(damage(sample, random));
    }
    assertTimeoutPreemptively(
        Duration.ofSeconds(60), () -> damaged.forEach(ParserPropertiesTest::givesResultOrError));
  }

  private static void givesResultOrError(String text) {
    Source source = Source.of("job.hcl", text.getBytes(UTF_8));
    Diagnostics diagnostics = new Diagnostics();
    try {
      boolean evaluated = Hcl.evaluate(source, Inputs.NONE, diagnostics).isPresent();
      assertThat(evaluated || diagnostics.hasErrors()).isTrue();
      Hcl.evaluateSettings(source, diagnostics);
      assertThat(diagnostics.all()).allMatch(it -> it.render().startsWith("job.hcl:"));
    } catch (RuntimeException | AssertionError e) {
      throw new AssertionError(e + " from " + text, e);
    }
  }

  private static String damage(String sample, Random random) {
    StringBuilder text = new StringBuilder(sample);
    for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
      int start = random.nextInt(text.length() + 1);
      int end = Math.min(text.length(), start + random.nextInt(4));
      switch (random.nextInt(8)) {
        case 0 -> text.setLength(start);
        case 1 -> text.delete(start, end);
        case 2 -> text.insert(start, text.substring(start, end));
        default -> text.replace(start, end, FRAGMENTS.get(random.nextInt(FRAGMENTS.size())));
      }
    }
    return text.toString();
  }

  @Provide
  Arbitrary<String> samples() throws IOException {
    List<String> samples =
        new ArrayList<>(List.of(Verdict.cases("jobs.txt").split("(?m)^=== .*\n")));
    for (String file : List.of("operators.txt", "templates.txt", "functions.txt", "run-time.txt")) {
      Verdict.cases(file)
          .lines()
          .filter(line -> !line.contains("bcrypt")) // It is slow on purpose.
          .forEach(line -> samples.add("a = " + Verdict.without(line)));
    }
    return Arbitraries.of(samples);
  }

  @Provide
  Arbitrary<Value> values() {
    Arbitrary<Value> simple =
        Arbitraries.oneOf(
            text().map(Value::of),
            Combinators.combine(Arbitraries.longs(), Arbitraries.integers().between(-5, 20))
                .as((digits, scale) -> Value.of(BigDecimal.valueOf(digits, scale))),
            Arbitraries.of(Value.NULL, Value.of(true), Value.of(false)));
    return Arbitraries.recursive(
        () -> simple,
        inner ->
            Arbitraries.oneOf(
                inner.list().ofMaxSize(3).map(Value::tuple),
                Arbitraries.maps(text(), inner).ofMaxSize(3).map(Value::object)),
        0,
        3);
  }

  @Provide
  Arbitrary<List<String>> lines() {
    return text().map(line -> line.replaceAll("[\r\n]", "")).list().ofMaxSize(5);
  }

  private static Arbitrary<String> text() {
    return Arbitraries.of(FRAGMENTS).list().ofMaxSize(6).map(parts -> String.join("", parts));
  }

  private static String heredoc(String opener, String margin, List<String> lines) {
    return lines.stream()
        .map(line -> margin + "|" + escapeSequences(line) + "\n")
        .collect(joining("", opener + "END\n", margin + "END\n"));
  }

  private static String escapeSequences(String text) {
    return text.replace("${", "$${").replace("%{", "%%{");
  }

  private static String write(Value value) {
    return switch (value) {
      case Value.Text(String text) ->
          '"'
              + escapeSequences(text)
                  .replace("\\", "\\\\")
                  .replace("\"", "\\\"")
                  .replace("\n", "\\n")
                  .replace("\r", "\\r")
              + '"';
      case Value.Sequence list ->
          list.elements().stream().map(it -> write(it) + ",\n").collect(joining("", "[\n", "]"));
      case Value.Mapping map ->
          map.entries().entrySet().stream()
              .map(it -> write(Value.of(it.getKey())) + " = " + write(it.getValue()) + "\n")
              .collect(joining("", "{\n", "}"));
      case Value.Null _ -> "null";
      default -> value.asString();
    };
  }

  private static List<Object> content(byte[] saved) {
    return content(Evaluated.file(Source.of("job.hcl", saved), Inputs.NONE));
  }

  private static List<Object> content(EvaluatedBlock block) {
    List<Object> content = new ArrayList<>(List.of(block.type(), block.labels()));
    block.attributes().forEach(it -> content.add(Map.entry(it.name(), it.value())));
    block.blocks().forEach(inner -> content.add(content(inner)));
    return content;
  }
}
