package dev.davit.cli.alloc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class EscapeFilterTest {
  private static String type(EscapeFilter filter, String keys) {
    StringBuilder passed = new StringBuilder();
    for (byte key : keys.getBytes(UTF_8)) {
      passed.append(new String(filter.pass(new byte[] {key}, 1), UTF_8));
    }
    return passed.toString();
  }

  @Test
  void disconnectsOnlyAtTheStartOfLine() {
    EscapeFilter filter = new EscapeFilter("~");
    assertThat(type(filter, "a~.\r~~.\r~/bin\r")).isEqualTo("a~.\r~.\r~/bin\r");
    assertThat(filter.disconnects()).isFalse();
    assertThat(type(filter, "~.more")).isEmpty();
    assertThat(filter.disconnects()).isTrue();
  }

  @Test
  void canBeTurnedOff() {
    assertThat(type(new EscapeFilter("none"), "~.\n~.")).isEqualTo("~.\n~.");
  }
}
