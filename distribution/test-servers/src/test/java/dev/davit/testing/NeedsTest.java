package dev.davit.testing;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.opentest4j.TestAbortedException;

class NeedsTest {
  @Test
  void aLackSkipsTheTestAndSaysWhy() {
    assertThat(Needs.lacking("root", false))
        .isInstanceOf(TestAbortedException.class)
        .hasMessage("this test needs root");
    assertThat(Needs.takeSkip()).contains("this test needs root");
    assertThat(Needs.takeSkip()).isEmpty();
  }

  @Test
  void aLackFailsTheTestInCi() {
    assertThat(Needs.lacking("root", true))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("needs root");
  }
}
