package dev.davit.driver.docker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.data.Data;
import dev.davit.testing.PaddedAnswers;
import org.junit.jupiter.api.Test;

/** Each limit at its value, and one past it. */
class EdgesTest {
  @Test
  void anAnswerHas64Mebibytes() throws Exception {
    try (PaddedAnswers server = new PaddedAnswers("{\"ApiVersion\": \"1.44\"}")) {
      Engine engine = new Engine(new EngineAddress("tcp://" + server.address(), Data.EMPTY));

      server.padTo((64 << 20) + 1);
      assertThatThrownBy(engine::greet).hasMessageContaining("larger than 67108864 bytes");
      server.padTo(64 << 20);
      assertThat(engine.greet().text("ApiVersion")).isEqualTo("1.44");
    }
  }
}
