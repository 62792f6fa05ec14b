package dev.davit.jobspec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.job.Job;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Inputs;
import dev.davit.hcl.Source;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonJobsTest {
  private static final String SHOP = Reading.resource("shop.nomad.hcl");

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aParsedFileIsSubmittedAsTheSameJob(boolean canonicalize) {
    Object parsed =
        Jobs.parse(Source.of("job.hcl", SHOP), Inputs.NONE, canonicalize, new Diagnostics())
            .orElseThrow();
    assertThat(Reading.of(print(Map.of("Job", parsed))).job()).isEqualTo(Reading.of(SHOP).job());
  }

  @Test
  void aStoredJobIsSubmittedAgainUnchangedAndWithoutNewWarnings() {
    Job shop = Reading.of(SHOP).job();
    assertThat(Reading.of(print(Jobs.toJson(shop))).job()).isEqualTo(shop);
    Job bare = Reading.of(Reading.file("", "", ""), Reading.BARE).job();
    assertThat(Reading.of(print(Jobs.toJson(bare)), Reading.BARE).diagnostics().all()).isEmpty();
  }

  @Test
  void itHasNomadsNamesAndUnits() {
    assertThat(print(Jobs.toJson(Reading.of(SHOP).job())))
        .contains("\"ReservedPorts\":[{\"Label\":\"admin\",\"Value\":9000,")
        .contains("\"DynamicPorts\":[{\"Label\":\"http\",\"Value\":0,\"To\":8080,")
        .contains("\"Volumes\":{\"data\":{")
        .contains("\"Identity\":{\"Name\":\"\",", "\"Identities\":[{\"Name\":\"billing\",")
        .contains("\"Stagger\":90000000000");
  }

  @Test
  void caseMakesNoDifferenceAndNullIsAbsent() {
    assertThat(Reading.of(job("\"priority\": 60, \"Type\": null,")).job())
        .extracting(Job::priority, Job::type)
        .containsExactly(60, "service");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "Priority": "high",           | Expected a whole number, but found a string
          "Priority": 200,              | at most 100
          "Priority": 1, "priority": 2, | given twice
          "Priority": 1, "Priority": 2, | not valid JSON
          "Priority": 1e999,            | too large
          "Meta": [],                   | Expected an object
          "Constraints": [null],        | Expected an object
          "Name": "\\ud800",            | not valid Unicode
          "Name" "a",                   | not valid JSON
          """)
  void aMistakeHasItsLine(String member, String reason) {
    Reading reading = Reading.of(job(member));
    reading.assertRefused(reason);
    assertThat(reading.diagnostics().render()).startsWith("job.hcl:2:");
  }

  @Test
  void aFieldWithNoEffectIsNamed() {
    Reading reading = Reading.of(job("\"Priorty\": 60, \"Payload\": \"YQ==\", \"Version\": 3,"));
    assertThat(reading.job().priority()).isEqualTo(50);
    assertThat(reading.warnings())
        .satisfiesExactly(
            first -> assertThat(first).contains("Did you mean \"Priority\"?"),
            second -> assertThat(second).contains("\"Payload\" has no effect"));
  }

  @Test
  void aCommentIsAMistakeInJsonRatherThanASignOfHcl() {
    Reading.of("// nightly\n" + job("")).assertRefused("not valid JSON");
  }

  @Test
  void variablesAreRefused() {
    Inputs inputs = new Inputs(Map.of("a", "b"), List.of(), Map.of(), null);
    Reading.of(Source.of("job.json", job("")), inputs, Reading.BARE).assertRefused("no variables");
  }

  @Test
  void hclsJsonSyntaxIsRefusedByName() {
    Reading.of("{\"job\": {\"j\": {\"group\": {}}}}").assertRefused("HCL's JSON syntax");
  }

  private static String job(String members) {
    return """
        {"ID": "j",
        %s
        "TaskGroups": [{"Name": "g", "Tasks": [{"Name": "t", "Driver": "plain"}]}]}
        """
        .formatted(members);
  }

  private static String print(Object value) {
    return switch (value) {
      case String text -> '"' + text.replace("\"", "\\\"").replace("\n", "\\n") + '"';
      case List<?> list ->
          list.stream().map(JsonJobsTest::print).collect(Collectors.joining(",", "[", "]"));
      case Map<?, ?> map ->
          map.entrySet().stream()
              .map(entry -> print(entry.getKey()) + ":" + print(entry.getValue()))
              .collect(Collectors.joining(",", "{", "}"));
      case null, default -> String.valueOf(value);
    };
  }
}
