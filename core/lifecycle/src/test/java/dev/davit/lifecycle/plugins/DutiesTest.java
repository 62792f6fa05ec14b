package dev.davit.lifecycle.plugins;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.Background;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class DutiesTest {
  private final Duties duties = new Duties();
  private final LentThreads plugin = new LentThreads("test");
  private final BlockingQueue<String> events = new LinkedBlockingQueue<>();

  @AfterEach
  void detach() {
    plugin.end().join();
  }

  @Test
  void aDutyRunsInEachTermAndEndsWithItOrWithItsPlugin() throws Exception {
    lead(
        () -> {
          events.add("began");
          try {
            new CountDownLatch(1).await();
          } finally {
            events.add("ended");
          }
        });

    duties.setLeading(true);
    assertThat(events.take()).isEqualTo("began");
    duties.setLeading(false);
    duties.setLeading(true);
    assertThat(List.of(events.take(), events.take())).containsExactly("ended", "began");
    plugin.end().join();
    assertThat(events).containsExactly("ended");
  }

  @Test
  void aDutyThatThrowsIsRunAgain() throws Exception {
    AtomicInteger runs = new AtomicInteger();
    duties.setLeading(true);

    lead(
        () -> {
          if (runs.incrementAndGet() == 1) {
            throw new IOException("the store is away");
          }
          events.add("done");
        });

    assertThat(events.take()).isEqualTo("done");
  }

  private void lead(Background duty) {
    plugin.spawn("duty", () -> duties.perform("duty", "test", duty));
  }
}
