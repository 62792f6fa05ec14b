package dev.davit.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodeStateTest {
  @ParameterizedTest
  @CsvSource({"10, 1", "11, 2"})
  void theLastTenEventsAreKept(int changes, long oldest) {
    NodeState node = NodeState.initial("n");
    for (int second = 1; second <= changes; second++) {
      node = node.withEligibility(!node.eligible(), Instant.ofEpochSecond(second));
    }

    assertThat(node.events()).hasSize(10);
    assertThat(node.events().getFirst().time()).isEqualTo(Instant.ofEpochSecond(oldest));
  }
}
