package dev.davit.jobspec;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A row's scope is job, group or task, or else a type of job, whose group gets the text. */
class RulesTest {
  @ParameterizedTest
  @CsvFileSource(resources = "/refused.txt", delimiter = '|', quoteCharacter = '`')
  void oneMistakeGetsOneError(String scope, String text, String reason) {
    Reading.of(Reading.fileWith(scope, text)).assertRefused(reason);
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/accepted.txt", delimiter = '|', quoteCharacter = '`')
  void whatOnlyLooksWrongIsAccepted(String scope, String text) {
    Reading reading = Reading.of(Reading.fileWith(scope, text));
    assertThat(reading.errors()).isEmpty();
    assertThat(reading.result()).isPresent();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ".", "..", "alloc", "../up", "a/b", "a\\\\b", "a\\nb", "a\\u0000b"})
  void aTasksNameMustSuitAFolder(String name) {
    String task = "task \"" + name + "\" { driver = \"plain\" }";
    Reading.of(Reading.file("", task, "")).assertRefused("name");
  }
}
