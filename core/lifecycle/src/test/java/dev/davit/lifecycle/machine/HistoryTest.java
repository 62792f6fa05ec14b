package dev.davit.lifecycle.machine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.store.TaskEvent;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HistoryTest {
  @Test
  void keepsTheLastFortyEvents() {
    History history = History.EMPTY;
    for (int event = 1; event <= 41; event++) {
      history = history.with(new TaskEvent("Note", Instant.EPOCH, "" + event, false, Map.of()));
      assertThat(history.events()).hasSize(Math.min(event, 40));
    }

    assertThat(history.events().getFirst().message()).isEqualTo("2");
  }
}
