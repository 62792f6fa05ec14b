package dev.davit.api.services;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CheckResultTest {
  @Test
  void outputIsCutAfter4096BytesBetweenCharacters() {
    String full = "é".repeat(2048);

    assertThat(CheckResult.of("c", CheckResult.CRITICAL, full).output()).isEqualTo(full);
    assertThat(CheckResult.of("c", CheckResult.CRITICAL, "x" + full).output())
        .isEqualTo("x" + full.substring(1));
  }
}
