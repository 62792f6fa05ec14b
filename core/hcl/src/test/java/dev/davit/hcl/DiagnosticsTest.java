package dev.davit.hcl;

import static dev.davit.hcl.Evaluated.mistakes;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiagnosticsTest {
  @Test
  void aMistakeShowsItsPlaceItsLineAndASuggestion() {
    Source source = Source.of("my job.hcl", "\uFEFFjob {\r\n\tname = \"😀${uper(1)}\"\r\n}");
    assertThat(Evaluated.diagnostics(source, Inputs.NONE).render())
        .isEqualTo(
            """
            my job.hcl:2:13: error: There is no function "uper". Did you mean "upper"?
              2 | \tname = "😀${uper(1)}"
                | \t           ^^^^""");
  }

  @Test
  void everySyntaxErrorIsReportedOnce() {
    assertThat(
            mistakes(
                """
                job {
                  a = 'x'
                  b = [1, 2
                  c = "open
                  group {
                    d = 1,
                    e == 2
                    fine = <<A
                    } "
                    A
                  }
                  f = "\\d"
                }
                """))
        .map(message -> message.split(" ")[0])
        .containsExactly("2:7", "4:3", "4:7", "6:10", "7:8", "12:8");
  }

  @Test
  void everyWrongValueIsReportedButNotWhatFollowsFromIt() {
    assertThat(
            mistakes(
                """
                variable "unset" {}
                locals {
                  wrong   = 1 + "a"
                  follows = local.wrong + var.unset
                }
                a = [local.follows, upper(), nothing()]
                dynamic "b" {
                  for_each = range(50)
                  content { c = b.valeu }
                }
                """))
        .map(message -> message.split(" ")[0])
        .containsExactly("1:1", "3:13", "6:21", "6:30", "9:18");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a = var.imgae                                   | image
          a = local.prot                                  | port
          a = vars.image                                  | var
          a = { name = 1 }.nmae                           | name
          a = jsonEncode(1)                               | jsonencode
          a = convert(1, strnig)                          | string
          a = "%{ if true }%{ endfi }"                    | endif
          variable "v" { defualt = 1 }                    | default
          dynamic "b" { foreach = [] }                    | for_each
          """)
  void aMisspeltNameGetsASuggestion(String line, String meant) {
    assertThat(mistakes("variables { image = 1 }\nlocals { port = 1 }\n" + line))
        .anyMatch(
            message -> message.startsWith("3:") && message.contains("mean \"" + meant + "\""));
  }

  @Test
  void anUnlikeNameGetsNoSuggestion() {
    assertThat(mistakes("a = frobnicate(1)"))
        .containsExactly("1:5 There is no function \"frobnicate\".");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a = "${HOME:-/root}"  | write $${
          a = "curl %{http_code}" | write %%{
          a = “x”               | plain double quotes
          a =\u00a01            | U+00A0
          a = length("x")       | strlen()
          a = toset([1])        | convert(
          a = file("x")         | turned off
          a = 1 /* open         | never closed
          """)
  void aCommonSlipGetsAdvice(String line, String advice) {
    assertThat(mistakes(line)).singleElement().asString().contains(advice);
  }

  @Test
  void aMissingBraceIsBlamedOnTheBlockThatLacksIt() {
    assertThat(mistakes("job {\n  group {\n    task {\n      a = 1\n  }\n}\n"))
        .containsExactly("3:5 This block is never closed with \"}\".");
  }

  @Test
  void aCycleOfLocalsIsSpeltOut() {
    assertThat(mistakes("locals {\n  a = local.b\n  b = local.a\n}"))
        .singleElement()
        .asString()
        .contains("local.a -> local.b -> local.a");
  }

  @Test
  void mistakesInInputsNameTheirOrigin() {
    Inputs inputs =
        new Inputs(
            Map.of("a", "x", "cuont", "1"),
            List.of(Source.of("prod.vars", "\nb = []"), Source.of("more.json", "{\n\"c\": \"x\"}")),
            Map.of("NOMAD_VAR_count", "x"),
            null);
    Source job = Source.of("job.hcl", "variables {\na = 1\nb = 1\nc = 1\ncount = 1\n}");
    assertThat(Evaluated.diagnostics(job, inputs).render())
        .contains("<-var a>:1:1", "prod.vars:2:5", "more.json:2:", "<NOMAD_VAR_count>:1:1")
        .contains("Did you mean \"count\"?");
  }

  @Test
  void textInAnotherEncodingIsRefusedWhereItShows() {
    Source source = Source.of("job.hcl", "a = 1\nb = \"grüße\"".getBytes(ISO_8859_1));
    assertThat(Evaluated.diagnostics(source, Inputs.NONE).render())
        .startsWith("job.hcl:2:8: error: The text is not valid UTF-8");
  }

  @Test
  void controlCharactersDoNotReachTheTerminal() {
    Source source = Source.of("job.hcl", "a = 1 + \"\u001b[2J\"");
    assertThat(Evaluated.diagnostics(source, Inputs.NONE).render())
        .contains("?[2J")
        .doesNotContain("\u001b");
  }
}
