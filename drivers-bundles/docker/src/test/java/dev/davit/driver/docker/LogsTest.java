package dev.davit.driver.docker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.testkit.FakeLaunch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LogsTest extends OnANode {
  private static final String AWAIT = "await() { until [ -e /local/$1 ]; do sleep 0.02; done; }; ";

  /** H20. */
  @Test
  void storesAllOfAHundredShortRunsBeforeRemovingThem() throws Exception {
    Callable<Boolean> series =
        () -> {
          Path allocation = task("").allocationDirectory().path();
          for (int run = 1; run <= 25; run++) {
            FakeLaunch task = task(allocation, "echo %d; echo %<d >&2".formatted(run));
            assertThat(run(task)).isEqualTo(numbers(run));
            assertThat(log(task, "stderr")).isEqualTo(numbers(run));
          }
          return true;
        };
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (Future<Boolean> each : threads.invokeAll(Collections.nCopies(4, series))) {
        each.get();
      }
    }
  }

  @Test
  void losesAndRepeatsNothingAcrossSwapsAndAnAbsence() throws Exception {
    String script =
        "n=0; while [ $n -lt 200 ]; do seq $((n*100+1)) $((n*100+100)); n=$((n+1)); echo $n >&2; done;"
            + " await gone; seq 20001 30000; printf unfinished; touch /local/done";
    FakeLaunch task = launch(task(AWAIT + script).logs(1000, 10_000));
    for (int round = 1; round <= 5; round++) {
      int enough = round * 15_000;
      until(() -> log(task, "stdout").length() > enough);
      swap(task);
    }
    detach();
    Files.createFile(local(task, "gone"));
    until(() -> Files.exists(local(task, "done")));
    attach();
    driver.recover(task).orElseThrow();
    driver.await(task);
    assertThat(log(task, "stdout")).isEqualTo(numbers(30_000) + "unfinished");
    assertThat(log(task, "stderr")).isEqualTo(numbers(200));
    assertThat(task.allocationDirectory().list("alloc/logs")).contains("t.stdout.16");
  }

  @Test
  void keepsLongLinesWholeWithOrWithoutATerminal() throws Exception {
    String line = "0".repeat(40_000);
    for (boolean terminal : List.of(false, true)) {
      String end = terminal ? "\r\n" : "\n";
      String script = "printf %040000d 0; await more; echo; echo; printf end";
      FakeLaunch task = launch(task(AWAIT + script).with("tty", terminal));
      until(() -> !log(task, "stdout").isEmpty());
      swap(task);
      Files.createFile(local(task, "more"));
      driver.await(task);
      assertThat(log(task, "stdout")).isEqualTo(line + end + end + "end");
    }
  }

  private static String numbers(int last) {
    return IntStream.rangeClosed(1, last).mapToObj(n -> n + "\n").collect(Collectors.joining());
  }
}
