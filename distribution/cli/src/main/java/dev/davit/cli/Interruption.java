package dev.davit.cli;

import dev.davit.cli.console.Console;
import dev.davit.cli.console.Signal;
import dev.davit.config.Foreground.Run;
import dev.davit.launcher.Causes;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** What cuts a foreground run short: signals, and output that has nowhere to go. */
final class Interruption {
  /** Each completes at most once; the first with the exit code that the cause calls for. */
  private final CompletableFuture<Integer> stop = new CompletableFuture<>();

  private final CompletableFuture<Void> hurry = new CompletableFuture<>();
  private final AtomicInteger requests = new AtomicInteger();

  private Interruption() {}

  static Interruption listen() {
    Interruption interruption = new Interruption();
    Signal.INT.handle(() -> interruption.escalate(Signal.INT));
    Signal.TERM.handle(() -> interruption.escalate(Signal.TERM));
    // A closing terminal may send several, which is no sign of impatience.
    Signal.HUP.handle(() -> interruption.stop.complete(Signal.HUP.exitCode()));
    return interruption;
  }

  private void escalate(Signal signal) {
    switch (requests.incrementAndGet()) {
      case 1 -> {
        stop.complete(signal.exitCode());
        tell("Stopping the tasks; press Ctrl-C again to kill them");
      }
      case 2 -> {
        hurry.complete(null);
        tell("Killing the tasks; press Ctrl-C again to leave the cleaning up to the next run");
      }
      default -> Runtime.getRuntime().halt(signal.exitCode());
    }
  }

  private static void tell(String text) {
    System.err.println(RunScreen.asEvent(text));
  }

  void outputFailed(IOException failure) {
    // The message is the C library's, and bin/davit has fixed the locale.
    boolean closed = "Broken pipe".equals(failure.getMessage());
    if (stop.complete(closed ? Signal.PIPE.exitCode() : Davit.FAILURE) && !closed) {
      Console.system().complain("cannot write the tasks' output: " + Causes.describe(failure));
    }
  }

  /** Passes on to a run what has happened so far, and whatever happens later. */
  @SuppressWarnings("FutureReturnValueIgnored") // A further Ctrl-C gets past a failed request.
  void applyTo(Run run) {
    stop.thenRunAsync(run::stop, Thread::startVirtualThread);
    hurry.thenRunAsync(run::hurry, Thread::startVirtualThread);
  }

  boolean happened() {
    return stop.isDone();
  }

  int exitCode() {
    return stop.getNow(0);
  }
}
