package dev.davit.hook.services;

import dev.davit.api.Backoff;
import dev.davit.api.hook.HookContext;
import dev.davit.api.services.Registration;
import dev.davit.api.services.ServiceRegistry;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * Takes one owner's latest registration to one registry, and tries until it is taken. It has a
 * thread only meanwhile, and shares none, so a registration that is refused delays no other.
 */
final class Courier {
  /** Well within a hook's deadline, so that a silent registry never fails a call. */
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final HookContext context;
  private final ServiceRegistry registry;
  private Registration latest;
  private long sent;
  private long tried;
  private long delivered;
  private String problem = "";

  Courier(HookContext context, ServiceRegistry registry, Registration first) {
    this.context = context;
    this.registry = registry;
    this.latest = first;
  }

  synchronized void send(Registration registration) {
    boolean idle = delivered == sent;
    latest = registration;
    sent++;
    notifyAll();
    if (idle) {
      context.spawn("register " + registration.owner(), this::deliver);
    }
  }

  synchronized boolean hasDelivered(Registration registration) {
    return sent > 0 && delivered == sent && latest.equals(registration);
  }

  /** Waits a little for the first try at the latest registration, and says why it is not taken. */
  synchronized Optional<String> awaitTry() throws InterruptedException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (tried < sent) {
      long left = deadline - System.nanoTime();
      if (left <= 0) {
        return Optional.of("it has not answered");
      }
      TimeUnit.NANOSECONDS.timedWait(this, left);
    }
    return delivered == sent ? Optional.empty() : Optional.of(problem);
  }

  synchronized void awaitDelivery() throws InterruptedException {
    while (delivered < sent) {
      wait();
    }
  }

  private void deliver() throws InterruptedException {
    Backoff backoff = new Backoff();
    while (true) {
      long number;
      Registration registration;
      synchronized (this) {
        number = sent;
        registration = latest;
      }
      if (conclude(number, Calls.failureOf(() -> registry.register(registration)), backoff)) {
        return;
      }
    }
  }

  /** True if nothing is left to do. After a failure it pauses, unless there is news. */
  @SuppressWarnings("WaitNotInLoop") // Waking early only means trying early.
  private synchronized boolean conclude(long number, Optional<String> failure, Backoff backoff)
      throws InterruptedException {
    tried = number;
    delivered = failure.isEmpty() ? number : delivered;
    problem = failure.orElse("");
    notifyAll();
    if (failure.isPresent() && number == sent) {
      wait(backoff.next().toMillis());
    }
    return delivered == sent;
  }
}
