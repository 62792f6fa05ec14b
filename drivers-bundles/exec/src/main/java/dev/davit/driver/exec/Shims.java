package dev.davit.driver.exec;

import dev.davit.api.PluginException;
import dev.davit.api.Signal;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Attempt;
import dev.davit.api.driver.Command;
import dev.davit.api.driver.Execution;
import dev.davit.api.driver.Exit;
import dev.davit.api.driver.Usage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One driver's tasks, each under a shim. All that is known of them is on disk or in handles. */
final class Shims {
  private static final Logger LOG = LoggerFactory.getLogger(Shims.class);

  private final AttemptFiles files;
  private final ShimProgram program;
  private final UsageMeter meter = new UsageMeter();
  private final Set<Execution> commands =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
  private volatile boolean refusesLaunches;

  Shims(Path state) throws IOException {
    this.files = new AttemptFiles(privateFolder(state.resolve("attempts")));
    this.program = new ShimProgram(privateFolder(state.resolve("bin")));
  }

  private static Path privateFolder(Path path) throws IOException {
    return Files.createDirectories(
        path.toAbsolutePath(),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }

  /** Other drivers' commands would otherwise keep this bundle in memory. */
  void detach() {
    refusesLaunches = true;
    commands.forEach(Execution::close);
  }

  Data launch(String id, ShimRequest request) throws PluginException, InterruptedException {
    try {
      Optional<ShimRecord> earlier = earlierLaunch(id);
      if (earlier.isPresent()) {
        if (earlier.get().neverStarted()) {
          throw PluginException.recoverable("a launch that a swap cut short has failed");
        }
        return earlier.get().data();
      }
      files.issueTicket(id);
      // In this order, either a successor's recovery sees the ticket or this sees a flag.
      if (refusesLaunches || Thread.interrupted()) {
        files.revokeTicket(id);
        throw new InterruptedException("the driver was detached");
      }
      String[] answer = program.run(files.folder(), id, request).split(" ", 2);
      return switch (answer[0]) {
        case "task" -> files.read(id, Data.EMPTY).orElseThrow(() -> unknown(id)).data();
        case "fatal" -> throw PluginException.fatal(answer[1]);
        case "retry" -> throw PluginException.recoverable(answer[1]);
        default -> throw new IOException(("it ended early " + String.join(" ", answer)).strip());
      };
    } catch (IOException e) {
      throw PluginException.recoverable("cannot start the task's shim: " + e.getMessage());
    }
  }

  /** A swap repeats another driver's launch. A second ticket could pass for the first one. */
  private Optional<ShimRecord> earlierLaunch(String id) throws IOException, InterruptedException {
    Patience patience = new Patience();
    while (files.hasTicket(id)) {
      patience.pause("an earlier launch was cut short");
    }
    return files.read(id, Data.EMPTY);
  }

  Optional<Data> recover(Attempt attempt) throws IOException {
    files.revokeTicket(attempt.id());
    return read(attempt)
        .filter(record -> !record.neverStarted())
        .filter(record -> record.isOfThisBoot() || record.outcome().isPresent())
        .map(ShimRecord::data);
  }

  Exit await(Attempt attempt) throws IOException, InterruptedException {
    Optional<String> answer = ask(attempt, "await");
    // Read afresh: a shim that has gone may have recorded the outcome as its last act.
    ShimRecord record = require(attempt).plus(answer.orElse(""));
    Optional<Exit> outcome = record.outcome();
    if (outcome.isPresent()) {
      return outcome.get();
    }
    if (answer.isPresent()) {
      throw new IOException("the task's shim gave no outcome, but " + answer.get());
    }
    killRemains(record);
    return Exit.lost(
        record.isOfThisBoot() ? "the task's shim was killed" : "the machine was restarted");
  }

  void stop(Attempt attempt, Signal signal, Duration timeout)
      throws IOException, InterruptedException {
    ask(attempt, "stop " + signal.number() + " " + Math.max(0, timeout.toMillis()));
  }

  void signal(Attempt attempt, Signal signal) throws IOException, InterruptedException {
    ask(attempt, "signal " + signal.number());
  }

  Execution exec(Attempt attempt, Command command)
      throws IOException, InterruptedException, PluginException {
    ShimRecord running =
        running(attempt).orElseThrow(() -> PluginException.fatal("the task has ended"));
    Execution execution = ShimExecution.start(files.socket(attempt.id(), running), command);
    commands.add(execution);
    return execution;
  }

  Usage usage(Attempt attempt) throws IOException {
    Optional<ShimRecord> running = read(attempt).filter(record -> record.outcome().isEmpty());
    return running.isPresent() ? meter.measure(running.get()) : Usage.NONE;
  }

  void destroy(Attempt attempt) throws IOException, InterruptedException {
    destroy(attempt.id(), attempt.handle());
  }

  /** Destroys the attempts that nobody knows, and deletes unused programs. */
  void sweep(Predicate<String> known) throws IOException, InterruptedException {
    for (String id : files.ids()) {
      if (!known.test(id)) {
        LOG.info("Removing the leftovers of attempt {}", id);
        try {
          destroy(id, Data.EMPTY);
        } catch (IOException e) {
          LOG.warn("Cannot remove the leftovers of attempt {}: {}", id, e.getMessage());
        }
      }
    }
    program.sweep();
  }

  private void destroy(String id, Data handle) throws IOException, InterruptedException {
    files.revokeTicket(id);
    Optional<ShimRecord> record = files.read(id, handle);
    if (record.isPresent()) {
      killRemains(record.get());
    }
    files.delete(id);
  }

  private void killRemains(ShimRecord record) throws IOException, InterruptedException {
    if (!record.isOfThisBoot()) {
      return;
    }
    if (record.outcome().isPresent()) {
      record.livingShim().ifPresent(LinuxProcess::kill);
    } else {
      // The cgroup goes first, as nothing in it can outrun that kill; and again last, in case a
      // shim that was still starting has made it since.
      removeCgroups(record);
      ShimSession.kill(record);
    }
    removeCgroups(record);
  }

  private void removeCgroups(ShimRecord record) throws IOException, InterruptedException {
    for (Path cgroup : record.cgroups()) {
      if (Files.exists(cgroup)) {
        program.removeCgroup(cgroup);
      }
    }
  }

  /** Gives the shim's answer, or nothing if it is dead or has recorded the outcome. */
  private Optional<String> ask(Attempt attempt, String request)
      throws IOException, InterruptedException {
    Patience patience = new Patience();
    while (true) {
      Optional<ShimRecord> running = running(attempt);
      if (running.isEmpty()) {
        return Optional.empty();
      }
      try {
        return Optional.of(ShimSocket.ask(files.socket(attempt.id(), running.get()), request));
      } catch (IOException e) {
        // A dying process closes its socket a moment before it counts as dead.
        patience.pause("cannot reach the task's shim: " + e.getMessage());
      }
    }
  }

  private Optional<ShimRecord> running(Attempt attempt) throws IOException {
    return read(attempt)
        .filter(record -> record.outcome().isEmpty() && record.livingShim().isPresent());
  }

  private Optional<ShimRecord> read(Attempt attempt) throws IOException {
    return files.read(attempt.id(), attempt.handle());
  }

  private ShimRecord require(Attempt attempt) throws IOException {
    return read(attempt).orElseThrow(() -> unknown(attempt.id()));
  }

  private static IOException unknown(String id) {
    return new IOException("there is no record of attempt " + id);
  }
}
