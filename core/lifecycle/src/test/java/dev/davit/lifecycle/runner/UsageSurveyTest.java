package dev.davit.lifecycle.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.driver.Usage;
import dev.davit.lifecycle.plugins.PluginFailure;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class UsageSurveyTest {
  @Test
  void aDriverThatHangsOrFailsCostsOnlyItsOwnAnswers() throws Exception {
    CompletableFuture<Usage> never = new CompletableFuture<>();
    AtomicInteger hanging = new AtomicInteger();
    List<String> tasks =
        Stream.concat(
                IntStream.range(0, 100).mapToObj(i -> "hangs/" + i),
                Stream.of("fails/0", "works/0", "works/1"))
            .toList();
    UsageSurvey.Question<String> question =
        task -> {
          if (task.startsWith("fails")) {
            throw new PluginFailure("no");
          }
          if (task.startsWith("hangs")) {
            hanging.incrementAndGet();
            return never.join(); // Deaf to interrupts.
          }
          return Usage.NONE.with(Usage.RSS, 1);
        };
    question.ask("works/warm-up");
    try {
      assertThat(
              UsageSurvey.of(tasks, task -> task.substring(0, 5), question, Duration.ofMillis(700)))
          .containsOnlyKeys("works/0", "works/1");
      assertThat(hanging).hasValueLessThanOrEqualTo(4);
    } finally {
      never.complete(Usage.NONE);
    }
  }
}
