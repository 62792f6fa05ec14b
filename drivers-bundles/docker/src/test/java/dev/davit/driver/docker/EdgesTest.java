package dev.davit.driver.docker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.data.Data;
import dev.davit.testing.PaddedAnswers;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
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

  @Test
  void aPieceOfOutputHas16Mebibytes() throws Exception {
    assertThat(Frame.read(frameOf(16 << 20)).bytes()).hasSize(16 << 20);
    assertThatThrownBy(() -> Frame.read(frameOf((16 << 20) + 1))).hasMessageContaining("16 MiB");
  }

  private static InputStream frameOf(int size) {
    return new ByteArrayInputStream(ByteBuffer.allocate(8 + size).putInt(4, size).array());
  }
}
