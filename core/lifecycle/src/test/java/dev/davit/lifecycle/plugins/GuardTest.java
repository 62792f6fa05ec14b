package dev.davit.lifecycle.plugins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.monitor.LogFields;
import java.time.Duration;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class GuardTest {
  private final Guard guard = new Guard("a.bundle 1.0", Duration.ofMillis(50));

  @AfterEach
  void close() throws InterruptedException {
    guard.close();
  }

  @Test
  void anErrorBecomesTextThatNamesTheBundle() {
    assertThatThrownBy(
            () ->
                guard.callWithoutDeadline(
                    () -> {
                      throw new NoClassDefFoundError("some/Class");
                    }))
        .isInstanceOf(PluginFailure.class)
        .hasNoCause()
        .hasMessage("java.lang.NoClassDefFoundError: some/Class (in bundle a.bundle 1.0)");
  }

  @Test
  void aCallLogsForItsCallerAndAPluginsOwnThreadForNoTask() throws Exception {
    LogFields task = new LogFields("default", "j", "a", "t", "");
    LogFields bundleAlone = LogFields.NONE.withBundle("a.bundle 1.0");
    CompletableFuture<LogFields> spawned = new CompletableFuture<>();
    try (var _ = task.use()) {
      assertThat(guard.callWithoutDeadline(LogFields::current))
          .isEqualTo(task.withBundle("a.bundle 1.0"));
      new LentThreads("a.bundle 1.0").spawn("own", () -> spawned.complete(LogFields.current()));
    }

    assertThat(spawned.get()).isEqualTo(bundleAlone);
    assertThat(guard.callWithoutDeadline(LogFields::current)).isEqualTo(bundleAlone);
  }

  @Test
  void aCallThatIgnoresInterruptionIsLeftBehindAtItsDeadline() {
    CompletableFuture<Boolean> release = new CompletableFuture<>();
    try {
      assertThatThrownBy(() -> guard.call(release::join)).hasMessageContaining("no answer within");
    } finally {
      release.complete(true);
    }
  }

  @Test
  void aCancelledCallIsNoSuccessEvenIfItReturns() throws Exception {
    CountDownLatch entered = new CountDownLatch(1);
    try (ExecutorService caller = Executors.newVirtualThreadPerTaskExecutor()) {
      Future<String> result =
          caller.submit(
              () ->
                  guard.callWithoutDeadline(
                      () -> {
                        entered.countDown();
                        try {
                          new CountDownLatch(1).await();
                        } catch (InterruptedException _) {
                          return "swallowed";
                        }
                        return "unreachable";
                      }));
      entered.await();
      guard.close();

      assertThatThrownBy(result::get).hasCauseInstanceOf(RetiredException.class);
    }
  }

  @Test
  void blockedCallsMakeRoomForOthers() throws Exception {
    CountDownLatch all = new CountDownLatch(40);
    Callable<Boolean> meet =
        () -> {
          all.countDown();
          return all.await(50, TimeUnit.SECONDS);
        };

    Parallel.forEach(
        Collections.nCopies(40, meet),
        body -> assertThat(guard.callWithoutDeadline(body)).isTrue());
  }
}
