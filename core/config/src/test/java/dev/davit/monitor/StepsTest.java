package dev.davit.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class StepsTest {
  @Test
  void aStepIsStuckOnlyWhileItOutlastsThePatience() {
    Steps impatient = new Steps(Duration.ZERO);
    Steps patient = new Steps(Duration.ofDays(1));

    assertThat(impatient.take(impatient::isStuck)).isTrue();
    assertThat(impatient.isStuck()).isFalse();
    assertThat(patient.take(patient::isStuck)).isFalse();
  }
}
