package dev.davit.hcl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;

/** Short ways for tests to evaluate text. */
final class Evaluated {
  private Evaluated() {}

  /** Fails the test on any error. */
  static EvaluatedBlock file(Source source, Inputs inputs) {
    Diagnostics diagnostics = new Diagnostics();
    Optional<EvaluatedBlock> file = Hcl.evaluate(source, inputs, diagnostics);
    assertThat(diagnostics.hasErrors()).as(diagnostics::render).isFalse();
    return file.orElseThrow();
  }

  static EvaluatedBlock file(String text, Inputs inputs) {
    return file(Source.of("job.hcl", text), inputs);
  }

  static Value value(String expression) {
    return file("a = " + expression, Inputs.NONE).attributes().getFirst().value();
  }

  static Diagnostics diagnostics(Source source, Inputs inputs) {
    Diagnostics diagnostics = new Diagnostics();
    Hcl.evaluate(source, inputs, diagnostics);
    return diagnostics;
  }

  /** Each as "line:column message". */
  static List<String> mistakes(String text) {
    return diagnostics(Source.of("job.hcl", text), Inputs.NONE).all().stream()
        .map(
            it ->
                it.range() == null
                    ? it.message()
                    : it.range().line() + ":" + it.range().column() + " " + it.message())
        .toList();
  }
}
