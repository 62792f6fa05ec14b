package dev.davit.hook.artifact;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;

/**
 * Runs one {@link Retrieval} within its time, reports its progress, and clears up after it. The
 * work gets a platform thread, since unpacking on a virtual one would starve the others.
 */
record Supervision(Workshop workshop, Artifact artifact, Consumer<String> report) {
  private static final Duration GLANCE = Duration.ofSeconds(1);
  private static final Duration FIRST_REPORT = Duration.ofSeconds(2);
  private static final Duration LONGEST_SILENCE = Duration.ofMinutes(1);

  /** Only a name lookup takes longer to notice an interrupt, and nothing follows from that. */
  private static final Duration TO_END = Duration.ofSeconds(5);

  void run() throws IOException, InterruptedException {
    Path bench = workshop.openBench();
    Retrieval retrieval = new Retrieval(workshop, artifact, bench, report);
    FutureTask<Boolean> work =
        new FutureTask<>(
            () -> {
              retrieval.run();
              return true;
            });
    Thread worker = Thread.ofPlatform().name("artifact").daemon().start(work);
    try {
      oversee(worker, retrieval);
      work.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException failure
          ? failure
          : Refusal.failed(Refusal.describe(Objects.requireNonNullElse(e.getCause(), e)));
    } finally {
      end(worker, bench);
    }
  }

  private void end(Thread worker, Path bench) throws IOException, InterruptedException {
    // An interrupt that came just now must not cut the clearing short.
    boolean interrupted = Thread.interrupted();
    worker.interrupt();
    worker.join(TO_END);
    workshop.clear(bench);
    if (interrupted) {
      throw new InterruptedException();
    }
  }

  private void oversee(Thread worker, Retrieval retrieval)
      throws IOException, InterruptedException {
    String scheme = artifact.source().scheme();
    Duration timeout = workshop.settings().timeout(scheme);
    long start = System.nanoTime();
    Duration nextReport = FIRST_REPORT;
    while (!worker.join(shorter(GLANCE, timeout))) {
      Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
      if (elapsed.compareTo(timeout) >= 0) {
        throw Refusal.failed("it took longer than the node's " + Settings.timeoutName(scheme));
      }
      String progress = retrieval.inspect();
      if (elapsed.compareTo(nextReport) >= 0) {
        report.accept(progress);
        nextReport = elapsed.plus(shorter(elapsed, LONGEST_SILENCE));
      }
    }
  }

  private static Duration shorter(Duration one, Duration other) {
    return one.compareTo(other) < 0 ? one : other;
  }
}
