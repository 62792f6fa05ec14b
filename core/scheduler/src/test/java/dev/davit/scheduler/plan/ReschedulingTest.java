package dev.davit.scheduler.plan;

import static dev.davit.scheduler.Samples.data;
import static dev.davit.scheduler.Samples.group;
import static dev.davit.scheduler.Samples.retryingAfter;
import static dev.davit.scheduler.Samples.service;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.davit.api.data.Data;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationStatus.Phase;
import dev.davit.store.JobRecord.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReschedulingTest {
  private static final Data AFTER_5S = retryingAfter(Duration.ofSeconds(5));

  private final World world = World.withOneNode();

  @ParameterizedTest
  @CsvSource({
    "constant, 5 5 5 5 5 5 5",
    "exponential, 5 10 20 30 30 30 30",
    "fibonacci, 5 5 10 15 25 30 30"
  })
  void delaysGrowToTheirCeilingAndStartAfreshAfterALongRun(String function, String seconds) {
    register(AFTER_5S.with("delay_function", function).with("max_delay", Duration.ofSeconds(30)));
    assertThat(failRepeatedly(7)).isEqualTo(seconds);

    world.now = world.now.plusSeconds(31);
    assertThat(seconds).startsWith(failRepeatedly(4));
  }

  @Test
  void aFailureIsReplacedOnceAndNotEarly() {
    register(AFTER_5S);
    Instant due = world.now.plusSeconds(5);
    world.end("web", Phase.FAILED);
    assertThat(world.head("web").status()).isEqualTo(Status.PENDING);
    assertThat(world.all("web").getFirst().lineage().rescheduleAt()).isEqualTo(due);

    world.now = due.minusNanos(1);
    assertThat(world.settle("web").isEmpty()).isTrue();

    world.now = due;
    world.settle("web");
    assertThat(world.settle("web").isEmpty()).isTrue();
    List<AllocationRecord> both = world.all("web");
    assertThat(both)
        .extracting(a -> a.lineage().previousId(), a -> a.lineage().nextId())
        .containsExactly(tuple("", both.get(1).id()), tuple(both.get(0).id(), ""));
  }

  @Test
  void attemptsAreCountedWithinTheInterval() {
    register(
        AFTER_5S
            .with("unlimited", false)
            .with("attempts", 2)
            .with("interval", Duration.ofHours(1)));
    failRepeatedly(2);
    world.now = world.now.plus(Duration.ofHours(1));
    failRepeatedly(2);

    world.end("web", Phase.FAILED);
    assertThat(world.all("web").getLast().lineage().reschedules()).hasSize(4);
    world.pass(Duration.ofDays(1));
    world.settle("web");
    assertThat(world.head("web").status()).isEqualTo(Status.DEAD);
    assertThat(world.all("web")).as("only the last outlives garbage collection").hasSize(1);
  }

  @Test
  void withNoAttemptsAFailureIsFinal() {
    register(data("attempts", 0));
    world.end("web", Phase.FAILED);

    assertThat(world.head("web").status()).isEqualTo(Status.DEAD);
  }

  @Test
  void aServiceThatEndsByItselfHasFailed() {
    register(AFTER_5S);

    assertThat(world.end("web", Phase.COMPLETE).wakeAt()).contains(world.now.plusSeconds(5));
  }

  @Test
  void stoppingTheJobCancelsWhatWasOwed() {
    register(AFTER_5S);
    world.end("web", Phase.FAILED);
    world.stop("web");

    assertThat(world.head("web").status()).isEqualTo(Status.DEAD);
    assertThat(world.all("web").getFirst().lineage().rescheduleAt()).isNull();
  }

  private void register(Data policy) {
    world.register(service("web", group("g", 1, 100).with("reschedule", policy)));
  }

  /** The delays, in seconds. */
  private String failRepeatedly(int times) {
    List<String> delays = new ArrayList<>();
    for (int i = 0; i < times; i++) {
      Instant due = world.end("web", Phase.FAILED).wakeAt().orElseThrow();
      delays.add(String.valueOf(Duration.between(world.now, due).toSeconds()));
      world.now = due;
      world.settle("web");
    }
    return String.join(" ", delays);
  }
}
