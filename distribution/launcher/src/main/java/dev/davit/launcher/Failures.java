package dev.davit.launcher;

import dev.davit.config.Halt;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Decides which of the framework's errors end the agent, and logs the others. */
final class Failures implements Halt {
  private static final Logger LOG = LoggerFactory.getLogger("felix");

  private final Set<Bundle> essential = ConcurrentHashMap.newKeySet();
  private final CompletableFuture<String> fatal = new CompletableFuture<>();

  void markEssential(Bundle bundle) {
    essential.add(bundle);
  }

  @Override
  public void because(String reason) {
    fatal.complete(reason);
  }

  void couldNotStart(Bundle bundle, Throwable error) {
    String message = bundle.getSymbolicName() + " could not start: " + Causes.describe(error);
    if (essential.contains(bundle)) {
      because(message);
    }
    log(message, error);
  }

  /** What follows from a fatal failure would only bury its one line. */
  void log(String message, @Nullable Throwable error) {
    LOG.atLevel(fatal.isDone() ? Level.DEBUG : Level.ERROR).setCause(error).log(message);
  }

  /** For Felix, which would print its errors to standard output. */
  org.apache.felix.framework.Logger asFelixLogger() {
    return new org.apache.felix.framework.Logger() {
      @Override
      protected void doLog(int level, String message, @Nullable Throwable error) {
        Failures.this.log(message, error);
      }
    };
  }

  /** Waits for a result, unless a fatal failure comes first. */
  <T> T await(CompletableFuture<T> result) throws AgentException {
    CompletableFuture.anyOf(result, fatal).join();
    throwIfFatal();
    return result.join();
  }

  void throwIfFatal() throws AgentException {
    if (fatal.isDone()) {
      throw new AgentException(fatal.join());
    }
  }
}
