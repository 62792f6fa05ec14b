package dev.davit.hcl;

import static dev.davit.hcl.Evaluated.mistakes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What callers rely on beyond the language itself, which the parity tests cover. */
class HclTest {
  private final Diagnostics diagnostics = new Diagnostics();

  @Test
  void parsingKeepsWhatFollowsAMistake() {
    Source source = Source.of("a.hcl", "a = ?\nb \"x\" y {\n  c = list(string)\n}\nd = 1 + 2");
    Body body = Hcl.parse(source, Dialect.STRICT, diagnostics);

    Block block = body.blocks("b").getFirst();
    assertThat(block.labels()).containsExactly("x", "y");
    assertThat(Hcl.type(block.body().attribute("c").orElseThrow().expression(), diagnostics))
        .isEqualTo(new Type.ListOf(Type.STRING));
    assertThat(Hcl.value(body.attribute("d").orElseThrow().expression(), diagnostics))
        .isEqualTo(Value.of(3));
    assertThat(diagnostics.all()).hasSize(1);
  }

  @Test
  void settingsMayHaveTheHabitsOfHcl1() {
    String text = "options\n{ \"a.b\" = 1, driver.allowlist = \"${node.class}\" }";
    EvaluatedBlock file = Hcl.evaluateSettings(Source.of("a.hcl", text), diagnostics).orElseThrow();

    assertThat(file.blocks("options").getFirst().attributes())
        .map(attribute -> attribute.name() + "=" + attribute.value().asString())
        .containsExactly("a.b=1", "driver.allowlist=${node.class}");
    assertThat(diagnostics.all()).isEmpty();
    assertThat(mistakes(text)).isNotEmpty();
  }

  @Test
  void aBareWordInSettingsIsAMistake() {
    Hcl.evaluateSettings(Source.of("a.hcl", "region = global"), diagnostics);
    assertThat(diagnostics.render()).contains("put it in quotes");
  }

  @Test
  void declarationsAreUsedUpAndFailuresAreMarked() {
    String text =
        """
        variables { a = 1 }
        locals { b = 2 }
        job {
          wrong = var.b
          dynamic "group" {
            for_each = 1
            content {}
          }
        }
        """;
    EvaluatedBlock file =
        Hcl.evaluate(Source.of("a.hcl", text), Inputs.NONE, diagnostics).orElseThrow();

    assertThat(file.blocks()).map(EvaluatedBlock::type).containsExactly("job");
    EvaluatedBlock job = file.blocks().getFirst();
    assertThat(job.attribute("wrong").orElseThrow().value()).isEqualTo(Value.FAILED);
    assertThat(job.incomplete()).isTrue();
    assertThat(file.incomplete()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "file(\"a\")",
        "filebase64(\"a\")",
        "fileexists(\"a\")",
        "fileset(\".\", \"*\")",
        "abspath(\".\")",
        "pathexpand(\"~\")"
      })
  void withNoDirectoryNothingOfTheMachineShows(String call) {
    assertThat(mistakes("a = " + call)).singleElement().asString().contains("turned off");
  }

  @Test
  void aFlagsTextIsNeverEvaluated() {
    String text = "\"${file(\"a\")}\" %{ \\n\r\n";
    Inputs inputs = new Inputs(Map.of("v", text), List.of(), Map.of(), null);
    assertThat(Evaluated.file("variable \"v\" {}\na = var.v", inputs).attributes())
        .map(EvaluatedAttribute::value)
        .containsExactly(Value.of(text));
  }

  @Test
  void valuesConvertAsInHcl() {
    assertThat(Value.of("12").asLong()).isEqualTo(12);
    assertThat(Evaluated.value("1.50").asString()).isEqualTo("1.5");
    assertThatThrownBy(Evaluated.value("1.5")::asLong).hasMessageContaining("whole number");
    assertThatThrownBy(Evaluated.value("1e19")::asLong).hasMessageContaining("64 bits");
    assertThatThrownBy(Value.NULL::asString).hasMessage("Expected a string, but found null.");
  }
}
