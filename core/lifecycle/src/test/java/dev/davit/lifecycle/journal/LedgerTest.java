package dev.davit.lifecycle.journal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.store.TaskStatus.Timing;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class LedgerTest {
  @Test
  void theCallsOfTheLastThreeStartsAreKept() {
    Ledger three = Ledger.EMPTY.timed(launch(0)).timed(launch(1)).timed(launch(2));

    assertThat(three.timings()).map(Timing::start).containsExactly(0, 1, 2);
    assertThat(three.timed(launch(3)).timings()).map(Timing::start).containsExactly(1, 2, 3);
  }

  private static Timing launch(int start) {
    return new Timing(start, "driver", "launch", "bundle", Instant.EPOCH, Duration.ZERO, false);
  }
}
