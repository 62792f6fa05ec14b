package dev.davit.hook.template.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.hook.template.engine.format.JsonReader;
import dev.davit.hook.template.engine.value.Budget;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class NomadParityTest {
  static Stream<Arguments> recorded() throws IOException {
    try (InputStream input = NomadParityTest.class.getResourceAsStream("/nomad.txt")) {
      List<String> lines =
          new String(input.readAllBytes(), UTF_8)
              .lines()
              .dropWhile(it -> it.startsWith("#"))
              .toList();
      return IntStream.range(0, lines.size() / 2)
          .mapToObj(
              i -> Arguments.of(lines.get(2 * i).replace("⏎", "\n"), lines.get(2 * i + 1).strip()));
    }
  }

  @ParameterizedTest
  @MethodSource("recorded")
  void aTemplateGivesWhatItDoesInNomad(String template, String answer) throws Exception {
    if (answer.equals("error")) {
      assertThatThrownBy(() -> Renderings.render(template)).isInstanceOf(TemplateException.class);
    } else {
      assertThat(Renderings.render(template))
          .isEqualTo(JsonReader.read(answer, new Budget(Renderings.LIMIT)));
    }
  }
}
