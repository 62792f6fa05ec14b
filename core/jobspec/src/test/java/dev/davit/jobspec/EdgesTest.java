package dev.davit.jobspec;

import static dev.davit.jobspec.Reading.file;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Inputs;
import dev.davit.hcl.Source;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each limit at its value, and one past it. */
class EdgesTest {
  private static final String CHILD = "task \"u\" { driver = \"plain\" }";

  static Stream<Arguments> limits() {
    return Stream.of(
        edge("a file", 4 << 20, "4 MiB", n -> json("") + " ".repeat(n - json("").length())),
        edge(
            "nesting in JSON",
            200,
            "depth",
            n -> json("\"x\": " + "[".repeat(n - 1) + "]".repeat(n - 1) + ",")),
        edge(
            "tokens of JSON",
            1_000_000,
            "Token count",
            n -> json("\"x\": [" + "1,".repeat(n - 24) + "1],")),
        edge(
            "blocks",
            20_000,
            "20000 blocks",
            n -> file("constraint { distinct_hosts = true };".repeat(n - 3), "", "")),
        edge(
            "the sum of counts",
            50_000,
            "limit of 50000",
            n -> file("group \"h\" {;count = " + (n - 1) + ";" + CHILD + ";}", "", "")),
        text("job", "id = \"%s\"", 512),
        text("job", "name = \"%s\"", 512),
        text("job", "group \"%s\" {;" + CHILD + ";}", 512),
        text("job", "namespace = \"%s\"", 128),
        text("job", "node_pool = \"%s\"", 128),
        text("group", "task \"%s\" { driver = \"plain\" }", 200),
        text("group", "service { name = \"%s\" }", 63),
        text(
            "group",
            "task \"u\" {;driver = \"shell\";user = \"%s\";config { command = \"a\" };}",
            200),
        text("task", "action \"%s\" { command = \"a\" }", 128),
        text("task", "secret \"%s\" {;provider = \"nomad\";path = \"a\";}", 256),
        edge("a regexp", 2000, "limit", n -> constraint("regexp", "a".repeat(n))),
        edge(
            "a version constraint",
            4096,
            "4096",
            n -> constraint("version", " ".repeat(n - 1) + "1")),
        edge("crons", 100, "100 crons", n -> periodic("\"@daily\",".repeat(n))),
        edge("a cron", 1024, "1024", n -> periodic("\"@daily" + " ".repeat(n - 6) + "\"")));
  }

  private static Arguments edge(String what, int most, String refusal, IntFunction<String> file) {
    return argumentSet(what, most, refusal, file);
  }

  private static Arguments text(String scope, String line, int most) {
    return edge(line, most, "" + most, n -> Reading.fileWith(scope, line.formatted("a".repeat(n))));
  }

  private static String json(String field) {
    return "{%s\"ID\": \"j\", \"TaskGroups\": [{\"Name\": \"g\", \"Tasks\": [{\"Name\": \"t\", \"Driver\": \"plain\"}]}]}"
        .formatted(field);
  }

  private static String constraint(String operator, String value) {
    return file("constraint {;attribute = \"a\";%s = \"%s\";}".formatted(operator, value), "", "");
  }

  private static String periodic(String crons) {
    return file("type = \"batch\";periodic { crons = [" + crons + "] }", "", "");
  }

  @ParameterizedTest
  @MethodSource("limits")
  void theLimitIsTakenAndOneMoreIsNot(int most, String refusal, IntFunction<String> file) {
    assertThat(Reading.of(file.apply(most)).errors()).isEmpty();
    Reading.of(file.apply(most + 1)).assertRefused(refusal);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          job   | priority = %d                                          |    0 |   100
          job   | affinity {;attribute = "a";value = "b";weight = %d;}   | -100 |   100
          job   | spread {;attribute = "a";weight = %d;}                 |    1 |   100
          job   | spread {;attribute = "a";target "b" { percent = %d };} |    0 |   100
          group | network {;port "a" { static = %d };}                   |    0 | 65535
          task  | resources { memory = %d }                              |   10 | 2147483647
          """)
  void aRangeHoldsAtBothEnds(String scope, String line, long least, long most) {
    for (long number : List.of(least, most)) {
      assertThat(Reading.of(Reading.fileWith(scope, line.formatted(number))).errors()).isEmpty();
    }
    for (long number : List.of(least - 1, most + 1)) {
      assertThat(Reading.of(Reading.fileWith(scope, line.formatted(number))).errors())
          .anyMatch(error -> error.contains("but is " + number));
    }
  }

  @Test
  void inheritedTextIsLimitedAt16Mebibytes() {
    String update = "update { health_check = \"" + "a".repeat((1 << 20) - 1000) + "\" };";
    IntFunction<String> copies =
        n -> {
          String groups =
              IntStream.range(2, n).mapToObj(i -> "group \"g" + i + "\" {};").collect(joining());
          Diagnostics diagnostics = new Diagnostics();
          Jobs.read(Source.of("job.hcl", file(update + groups, "", "")), Inputs.NONE, diagnostics);
          return diagnostics.render();
        };

    assertThat(copies.apply(16)).isEmpty();
    assertThat(copies.apply(17)).contains("16 MiB");
  }

  @Test
  void blocksThatAreCopiedIntoTasksAreLimitedAt4Mebibytes() {
    String vault = "vault { role = \"" + "a".repeat((1 << 20) - 1000) + "\" }";
    IntFunction<String> copies =
        n ->
            file(
                vault,
                IntStream.range(1, n)
                    .mapToObj(i -> CHILD.replace("u", "u" + i))
                    .collect(joining(";")),
                "");

    assertThat(Reading.of(copies.apply(4)).errors()).isEmpty();
    Reading.of(copies.apply(5)).assertRefused("too large");
  }

  @Test
  void aPluginsNameHas64Characters() {
    assertThat(Reading.catalog("hook \"" + "a".repeat(64) + "\" {}").plugins()).hasSize(1);
    assertThatThrownBy(() -> Reading.catalog("hook \"" + "a".repeat(65) + "\" {}"))
        .hasMessageContaining("64");
  }
}
