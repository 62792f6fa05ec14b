package dev.davit.driver.docker;

import dev.davit.api.Backoff;
import dev.davit.api.PluginContext;
import dev.davit.api.Signal;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Attempt;
import dev.davit.api.driver.Exit;
import dev.davit.wire.Http;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The containers of this node's attempts, from their start to their removal. */
final class Containers {
  private final PluginContext context;
  private final Settings settings;
  private final Engine engine;
  private final Labels labels;
  private final UnusedImages unused;
  private final StateFolder records;
  private final Map<String, Supervision> supervised = new ConcurrentHashMap<>();

  /** The background work for one container. */
  private record Supervision(LogCollector logs, AtomicReference<@Nullable Future<?>> killer) {
    void end() throws InterruptedException {
      Future<?> pending = killer.get();
      if (pending != null) {
        pending.cancel(true);
      }
      logs.close();
    }
  }

  Containers(
      PluginContext context, Settings settings, Engine engine, Labels labels, UnusedImages unused) {
    this.context = context;
    this.settings = settings;
    this.engine = engine;
    this.labels = labels;
    this.unused = unused;
    this.records = new StateFolder(context, StateFolder.ATTEMPTS);
  }

  StateFolder records() {
    return records;
  }

  static boolean hasStarted(Data container) {
    return !container.block("State").text("Status").equals("created");
  }

  /** Takes up a container that runs or has run. */
  Handle adopt(String attemptId, Data container, AttemptRecord attempt) throws IOException {
    if (!followsTheHostsMounts(container)) {
      new Anchors(records, attemptId).loosen();
    }
    Handle handle = Handle.of(container, attempt);
    Path position = records.file(attemptId, AttemptRecord.LOG_POSITION);
    LogCollector logs = new LogCollector(engine, handle.container(), attempt, position);
    Supervision supervision = new Supervision(logs, new AtomicReference<>());
    if (supervised.putIfAbsent(attemptId, supervision) == null) {
      logs.start(context);
      attempt.killTime().ifPresent(time -> killAt(time, handle.container(), supervision));
    }
    return handle;
  }

  /** If so, what is unmounted from its anchors would go from the container too. */
  private static boolean followsTheHostsMounts(Data container) {
    return container.blocks("Mounts").stream()
        .anyMatch(mount -> mount.text("Propagation").matches("r?(slave|shared)"));
  }

  Optional<Data> recover(Attempt attempt) throws IOException, InterruptedException {
    String known = Handle.of(attempt).container();
    for (String id : known.isEmpty() ? containersOf(attempt.id()) : List.of(known)) {
      Optional<Data> container = engine.inspect(id);
      if (container.isPresent() && hasStarted(container.get())) {
        Handle found = adopt(attempt.id(), container.get(), read(attempt.id()));
        return Optional.of(known.isEmpty() ? found.data() : attempt.handle());
      }
      // Without force this fails if a start that was still under way has got through.
      engine.delete("/containers/" + id + "?v=1");
    }
    return Optional.empty();
  }

  Exit await(Attempt attempt) throws IOException, InterruptedException {
    String id = Handle.of(attempt).container();
    try (Http.Stream end = engine.stream("POST", "/containers/" + id + "/wait", Map.of())) {
      end.body().transferTo(OutputStream.nullOutputStream());
    } catch (EngineException e) {
      if (e.status() != EngineException.NOT_FOUND) {
        throw e;
      }
    }
    Optional<Data> state = engine.inspect(id).map(container -> container.block("State"));
    if (state.isPresent() && state.get().flag("Running")) {
      throw new IOException("Docker has stopped waiting for a container that still runs");
    }
    Supervision supervision = supervised.get(attempt.id());
    if (supervision != null) {
      supervision.logs().finish();
    }
    return state
        .map(Containers::exit)
        .orElse(Exit.lost("Something else has removed the container"));
  }

  private static Exit exit(Data state) {
    Exit exit = Exit.withCode((int) state.number("ExitCode"));
    // The flag stays set if the container has outlived the loss of a process.
    if (state.flag("OOMKilled") && exit.code() != 0) {
      return exit.outOfMemory().because("OOM Killed");
    }
    return state.text("Error").isEmpty() ? exit : exit.because(state.text("Error"));
  }

  /** The time to kill is stored, since the engine forgets a stop whose caller has gone. */
  void stop(Attempt attempt, Signal signal, Duration timeout)
      throws IOException, InterruptedException {
    Supervision supervision = supervised.get(attempt.id());
    AttemptRecord stored = read(attempt.id());
    if (supervision == null || supervision.killer().get() != null) {
      return;
    }
    String id = Handle.of(attempt).container();
    if (signal(id, stored.stopSignal(signal))) {
      Instant time = context.clock().instant().plus(timeout);
      killAt(time, id, supervision);
      records.write(attempt.id(), stored.killedAt(time).data());
    }
  }

  private void killAt(Instant time, String id, Supervision supervision) {
    FutureTask<Boolean> killer =
        new FutureTask<>(
            () -> {
              Thread.sleep(Duration.between(context.clock().instant(), time));
              for (Backoff backoff = new Backoff(); ; backoff.pause()) {
                try {
                  return signal(id, Signal.KILL.name());
                } catch (IOException _) {
                  // The wait for the container tells the user of the engine's trouble.
                }
              }
            });
    if (supervision.killer().compareAndSet(null, killer)) {
      context.spawn("docker kill", killer::run);
    }
  }

  /** False if the container does not run. */
  boolean signal(String id, String signal) throws IOException, InterruptedException {
    if (id.isEmpty()) {
      return false;
    }
    try {
      engine.post("/containers/" + id + "/kill?signal=" + Http.encode(signal), Data.EMPTY);
      return true;
    } catch (EngineException e) {
      if (engine.inspect(id).filter(now -> now.block("State").flag("Running")).isPresent()) {
        throw e;
      }
      return false;
    }
  }

  void destroy(String attemptId) throws IOException, InterruptedException {
    Supervision supervision = supervised.remove(attemptId);
    if (supervision != null) {
      supervision.end();
    }
    for (String id : containersOf(attemptId)) {
      discard(id);
    }
    new Anchors(records, attemptId).remove();
    String image = read(attemptId).image();
    records.delete(
        attemptId, AttemptRecord.LOG_POSITION, AttemptRecord.HOSTS, AttemptRecord.RESOLV_CONF);
    unused.release(image);
  }

  private void discard(String id) throws IOException, InterruptedException {
    if (settings.removesContainers()) {
      engine.remove(id);
    } else {
      signal(id, Signal.KILL.name());
    }
  }

  /** Returns once nothing more is written, so that a successor can go on with the logs. */
  void detach() throws InterruptedException {
    for (Supervision supervision : supervised.values()) {
      supervision.end();
    }
  }

  /** An attempt with no record never got as far as the engine. */
  private List<String> containersOf(String attemptId) throws IOException, InterruptedException {
    if (!records.has(attemptId)) {
      return List.of();
    }
    return engine
        .containers("label", labels.nodeFilter(), Labels.ATTEMPT + "=" + attemptId)
        .stream()
        .map(container -> container.text("Id"))
        .toList();
  }

  private AttemptRecord read(String attemptId) throws IOException {
    return new AttemptRecord(records.read(attemptId));
  }
}
