package dev.davit.jobspec;

import static dev.davit.jobspec.Reading.BARE;
import static dev.davit.jobspec.Reading.file;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnservedFieldsTest {
  private static final String TEMPLATE = "template {;data = \"a\";destination = \"a\";%s;}";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          job   | multiregion {}                            | the multiregion block
          job   | vault {}                                  | the vault block
          group | network { mode = "bridge" }               | network.mode = "bridge"
          group | network {;dns {};}                        | the network.dns block
          group | volume "v" { source = "v" }               | the volume block
          task  | user = "nobody"                           | user = "nobody"
          task  | artifact { source = "a" }                 | the artifact block
          task  | template {;data = "a";destination = "a";} | the template block
          task  | identity { env = true }                   | the identity block
          task  | resources {;device "gpu" {};}             | the resources.device block
          """)
  void whatAJobCannotDoWithoutIsRefused(String scope, String text, String name) {
    Reading.of(Reading.fileWith(scope, text), BARE)
        .assertRefused("Nothing installed acts on " + name);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          group | service {}                                | the service block
          group | network { mbits = 10 }                    | network.mbits
          task  | resources {;network { mode = "bridge" };} | resources.network.mode = "bridge"
          task  | resources { memory_max = 500 }            | resources.memory_max
          task  | resources { iops = 5 }                    | resources.iops
          task  | identity { aud = ["a"] }                  | the identity block
          task  | lifecycle {;hook = "poststop";sidecar = true;} | no effect on a poststop task
          job   | constraint {;attribute = "a";operator = "<";regexp = "b";} | replaces this operator
          """)
  void whatAJobCanDoWithoutIsWarnedOf(String scope, String text, String name) {
    Reading reading = Reading.of(Reading.fileWith(scope, text), BARE);
    assertThat(reading.result()).isPresent();
    assertThat(reading.warnings()).singleElement().asString().contains(name);
  }

  @Test
  void aValueThatAsksForNothingIsNotNamed() {
    Reading reading = Reading.of(file("", "network { mode = \"host\" }", "user = \"\""), BARE);
    assertThat(reading.diagnostics().all()).isEmpty();
  }

  @Test
  void aHookServesABlockButNotItsObsoleteAttributes() {
    assertThat(Reading.of(file("", "", TEMPLATE.formatted(""))).diagnostics().all()).isEmpty();
    assertThat(Reading.of(file("", "", TEMPLATE.formatted("vault_grace = \"5s\""))).warnings())
        .singleElement()
        .asString()
        .contains("template.vault_grace");
  }

  @Test
  void aDriverServesOnlyItsOwnTasks() {
    String shell = "task \"u\" {;driver = \"shell\";user = \"nobody\";config { command = \"a\" };}";
    assertThat(Reading.of(file("", shell, ""), BARE).diagnostics().all()).isEmpty();
    Reading.of(file("", shell, "user = \"nobody\""), BARE).assertRefused("task \"t\": Nothing");
    Reading.of(file("", shell.replace("shell", "shel"), ""), BARE).assertRefused("No driver named");
  }
}
