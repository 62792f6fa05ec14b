package dev.davit.driver.docker;

import dev.davit.api.Backoff;
import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Launch;
import dev.davit.wire.Http;
import java.io.IOException;
import java.util.Optional;

/** Takes a task from its config to a container that has started. */
record Launcher(
    PluginContext context,
    Settings settings,
    Engine engine,
    Labels labels,
    Images images,
    Containers containers) {
  private static final int LOOKS_AFTER_A_START = 7;

  Data launch(Launch launch) throws PluginException, InterruptedException {
    try {
      ContainerSpec spec = new ContainerSpec(launch, settings, labels, containers.records());
      return start(launch, spec, spec.build(engine.version()));
    } catch (IllegalArgumentException mistake) {
      throw PluginException.fatal(String.valueOf(mistake.getMessage()));
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private Data start(Launch launch, ContainerSpec spec, Data body)
      throws IOException, InterruptedException, PluginException {
    String name = Labels.nameOf(launch);
    for (boolean retried = false; ; retried = true) {
      AttemptRecord attempt = spec.attempt(images.obtain(launch));
      containers.records().write(launch.attemptId(), attempt.data());
      spec.writeFiles();
      String id;
      try {
        id = engine.post("/containers/create?name=" + Http.encode(name), body).text("Id");
      } catch (EngineException e) {
        // The image may have been removed as unused a moment ago.
        if (retried || !(e.status() == EngineException.NOT_FOUND || freeName(name, e))) {
          throw e;
        }
        continue;
      }
      return containers.adopt(launch.attemptId(), run(id), attempt).data();
    }
  }

  /** An earlier attempt's container may have been kept, or made after its launch had given up. */
  private boolean freeName(String name, EngineException refusal)
      throws IOException, InterruptedException {
    if (refusal.status() != EngineException.CONFLICT) {
      return false;
    }
    Optional<Data> holder = engine.inspect(name);
    if (holder.isPresent()) {
      Data owner = holder.get().block("Config").block("Labels");
      if (!owner.text(Labels.NODE).equals(context.node().id())) {
        return false;
      }
      engine.remove(holder.get().text("Id"));
    }
    return true;
  }

  /** An engine can fail to say that it has started a container, so only its state counts. */
  private Data run(String id) throws IOException, InterruptedException {
    IOException failure = new IOException("Docker has not started the container");
    try {
      engine.post("/containers/" + id + "/start", Data.EMPTY);
    } catch (IOException e) {
      failure = e;
    }
    Optional<Data> started = inspectPatiently(id).filter(Containers::hasStarted);
    if (started.isEmpty()) {
      throw failure;
    }
    return started.get();
  }

  private Optional<Data> inspectPatiently(String id) throws IOException, InterruptedException {
    Backoff backoff = new Backoff();
    for (int look = 1; ; look++) {
      try {
        return engine.inspect(id);
      } catch (IOException e) {
        if (look == LOOKS_AFTER_A_START) {
          throw e;
        }
        backoff.pause();
      }
    }
  }

  private static PluginException failure(IOException cause) throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    String message = "cannot start the container: " + cause.getMessage();
    boolean hopeless =
        cause instanceof EngineException refusal
            && (refusal.status() == 400
                || refusal.mentions("unable to find user", "unable to find group"));
    return hopeless ? PluginException.fatal(message) : PluginException.recoverable(message);
  }
}
