package dev.davit.lifecycle.node;

import dev.davit.jobspec.DisconnectPolicy;
import dev.davit.lifecycle.machine.Input;
import dev.davit.lifecycle.runner.AllocationRunner;
import dev.davit.store.Membership;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** Stops what asks for that with {@code stop_on_client_after}, once the node is cut off. */
final class CutoffWatch implements AutoCloseable {
  private final Runners runners;
  private final Membership membership;
  private final Duration leaseTime;
  private final Thread thread;

  CutoffWatch(Runners runners, Membership membership, Duration leaseTime) {
    this.runners = runners;
    this.membership = membership;
    this.leaseTime = leaseTime;
    this.thread = Thread.ofVirtual().name("cutoff watch").start(this::run);
  }

  private void run() {
    try {
      while (true) {
        Thread.sleep(review());
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  /** Gives the time until something may be due. A node that holds its lease is not cut off. */
  private Duration review() {
    Duration silence = Duration.between(membership.renewed().orElseThrow(), Instant.now());
    if (silence.compareTo(leaseTime) < 0) {
      return leaseTime.minus(silence);
    }
    Duration next = leaseTime;
    for (AllocationRunner runner : runners.all()) {
      Duration limit =
          DisconnectPolicy.of(runner.controls().allocation().group()).stopOnClientAfter();
      if (limit.compareTo(silence) > 0) {
        next = Collections.min(List.of(next, limit.minus(silence)));
      } else if (limit.isPositive()) {
        runner.post(
            new Input.Kill("The node has been cut off for longer than stop_on_client_after", true));
      }
    }
    return next;
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
