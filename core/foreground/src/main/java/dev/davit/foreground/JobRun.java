package dev.davit.foreground;

import dev.davit.api.job.Job;
import dev.davit.config.Foreground;
import dev.davit.config.Foreground.Ending;
import dev.davit.config.Foreground.Outcome;
import dev.davit.config.Foreground.Screen;
import dev.davit.lifecycle.LocalAllocation;
import dev.davit.lifecycle.LocalNode;
import dev.davit.scheduler.Scheduler;
import dev.davit.store.Change;
import dev.davit.store.JobKey;
import dev.davit.store.JobRecord;
import dev.davit.store.State;
import dev.davit.store.Store;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Follows one job from its submission until nothing of it is left. */
final class JobRun implements Foreground.Run {
  // Log files give no notice of growth, so they are looked at less often the longer they are quiet.
  private static final long SHORTEST_PAUSE_MS = 5;
  private static final long LONGEST_PAUSE_MS = 100;

  private final Job job;
  private final JobKey key;
  private final Scheduler scheduler;
  private final LocalNode node;
  private final Narrator narrator;
  private final BlockingQueue<Change> changes = new LinkedBlockingQueue<>();
  private final AtomicReference<@Nullable Outcome> cutShort = new AtomicReference<>();
  private final CompletableFuture<Outcome> ended = new CompletableFuture<>();

  private JobRun(Job job, Scheduler scheduler, LocalNode node, Screen screen) {
    this.job = job;
    this.key = JobKey.of(job);
    this.scheduler = scheduler;
    this.node = node;
    this.narrator = new Narrator(job, node, screen);
  }

  static JobRun start(
      Job job,
      Store store,
      Scheduler scheduler,
      LocalNode node,
      Screen screen,
      Supplier<CompletableFuture<Void>> clear) {
    JobRun run = new JobRun(job, scheduler, node, screen);
    Store.Subscription watch = store.watch(run.changes::add);
    scheduler.register(LogStream.keepingEveryFile(job));
    Thread.ofPlatform()
        .name("foreground")
        .daemon()
        .start(
            () -> {
              try {
                Outcome outcome = run.followOrFail(watch);
                clear.get().join();
                run.ended.complete(outcome);
              } catch (RuntimeException | Error e) {
                run.ended.completeExceptionally(e);
              }
            });
    return run;
  }

  private Outcome followOrFail(Store.Subscription watch) {
    try (watch) {
      return follow();
    } catch (IOException | InterruptedException e) {
      return new Outcome(Ending.FAILED, "cannot follow the tasks' output: " + e);
    }
  }

  private Outcome follow() throws IOException, InterruptedException {
    long pause = SHORTEST_PAUSE_MS;
    while (true) {
      Change change = changes.poll(pause, TimeUnit.MILLISECONDS);
      if (change != null) {
        State state = change.state();
        narrator.tell(change);
        Verdict.unplaceable(job, state).ifPresent(this::stop);
        if (isDead(state)) {
          narrator.finish();
          return Optional.ofNullable(cutShort.get()).orElseGet(() -> Verdict.of(job, state));
        }
      }
      // Output waits for the events before it, such as its task's start.
      boolean shown = !changes.isEmpty() || narrator.showOutput();
      pause = shown ? 0 : Math.clamp(pause * 2, SHORTEST_PAUSE_MS, LONGEST_PAUSE_MS);
    }
  }

  private boolean isDead(State state) {
    return state
        .job(key)
        .filter(head -> head.value().status() == JobRecord.Status.DEAD)
        .isPresent();
  }

  @Override
  public void stop() {
    stop(new Outcome(Ending.STOPPED, ""));
  }

  private void stop(Outcome why) {
    if (cutShort.compareAndSet(null, why)) {
      scheduler.stop(key);
    }
  }

  @Override
  public void hurry() {
    stop();
    node.allocations().forEach(LocalAllocation::hurry);
  }

  @Override
  public CompletableFuture<Outcome> ended() {
    return ended;
  }
}
