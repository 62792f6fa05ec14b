package dev.davit.scheduler.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.cluster.Placement;
import dev.davit.api.cluster.PlacementFilter;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class FilterServicesTest {
  private record Filter(String name, Callable<Map<String, String>> answer)
      implements PlacementFilter {
    @Override
    public Map<String, String> refusals(Placement placement) throws Exception {
      return answer.call();
    }
  }

  @Test
  void theVersionThatAnswersCounts() {
    FilterServices filters = new FilterServices(Duration.ofMinutes(1));
    filters.add(new Filter("other", Map::of));
    filters.add(
        new Filter(
            "disks",
            () -> {
              throw new IllegalStateException("not started");
            }));
    assertThat(filters.ask("disks", null)).isEmpty();

    filters.add(new Filter("disks", () -> Map.of("n1", "no")));
    assertThat(filters.ask("disks", null)).contains(Map.of("n1", "no"));
  }

  @Test
  void oneThatHangsIsGivenUp() {
    FilterServices filters = new FilterServices(Duration.ofMillis(20));
    filters.add(
        new Filter(
            "disks",
            () -> {
              new CountDownLatch(1).await();
              return Map.of();
            }));
    assertThat(filters.ask("disks", null)).isEmpty();
  }
}
