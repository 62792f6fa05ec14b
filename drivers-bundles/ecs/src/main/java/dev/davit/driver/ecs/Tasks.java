package dev.davit.driver.ecs;

import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.driver.Attempt;
import dev.davit.api.driver.Exit;
import dev.davit.api.driver.Launch;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import software.amazon.awssdk.services.ecs.model.ContainerDefinition;
import software.amazon.awssdk.services.ecs.model.RunTaskRequest;
import software.amazon.awssdk.services.ecs.model.Task;
import software.amazon.awssdk.services.ecs.model.TaskOverride;

/** Starts, finds, watches and stops ECS tasks. */
final class Tasks implements AutoCloseable {
  private interface Call<T> {
    T make() throws EcsFailure;
  }

  private final Settings settings;
  private final InstantSource clock;
  private final Ecs ecs;
  private final Poller poller;
  private final Absences absentAttempts;

  // What this instance has learnt of attempts, until they are destroyed. It spares calls and waits.
  private final Set<String> neverStarted = ConcurrentHashMap.newKeySet();
  private final Map<String, Handle> handlesByAttempt = new ConcurrentHashMap<>();
  private final Map<String, Exit> exitsByArn = new ConcurrentHashMap<>();

  Tasks(Settings settings, PluginContext context) {
    this.settings = settings;
    this.clock = context.clock();
    this.ecs = new Ecs(settings);
    this.poller = new Poller(ecs, context, settings);
    this.absentAttempts = new Absences(clock, settings.window());
  }

  /** Returns once the task runs, so that it has its address and its health can be judged. */
  Handle launch(Launch launch) throws PluginException, InterruptedException {
    String id = launch.attemptId();
    neverStarted.add(id);
    List<ContainerDefinition> containers =
        patiently(launch, () -> ecs.containersOf(RunRequest.definition(launch)));
    RunTaskRequest request = RunRequest.of(launch, settings.cluster(), containers);
    Task task = patiently(launch, () -> run(id, request));
    Handle handle =
        Handle.of(
            settings, task.taskArn(), RunRequest.mainContainer(containers, request.overrides()));
    handlesByAttempt.put(id, handle);
    launch.report("ECS is starting the task " + handle.arn());
    Sighting sighting = awaitStart(launch, handle, new Sighting(task));
    if (sighting.hasEnded()) {
      exitsByArn.put(handle.arn(), sighting.exit(handle.container()));
    }
    if (sighting.failedToStart()) {
      throw PluginException.recoverable("ECS could not start the task: " + sighting.reason());
    }
    return handle.startedAt(sighting.ip());
  }

  private Task run(String id, RunTaskRequest request) throws EcsFailure {
    boolean certain = neverStarted.remove(id);
    try {
      return ecs.run(request);
    } catch (EcsFailure failure) {
      if (certain && failure.kind() != EcsFailure.Kind.IN_DOUBT) {
        neverStarted.add(id);
      }
      throw failure;
    }
  }

  /** Not for ever: a node that is cut off must not act on an intent that is long out of date. */
  private <T> T patiently(Launch launch, Call<T> call)
      throws PluginException, InterruptedException {
    Instant deadline = clock.instant().plus(settings.window());
    Pauses pauses = new Pauses();
    while (true) {
      try {
        return call.make();
      } catch (EcsFailure failure) {
        if (!failure.isPassing()) {
          throw failure.forTheUser();
        }
        if (!pauses.haveBegun()) {
          launch.report("Trying again: " + failure.getMessage());
        }
        pauses.pause();
        if (!clock.instant().isBefore(deadline)) {
          throw failure.forTheUser();
        }
      }
    }
  }

  private Sighting awaitStart(Launch launch, Handle handle, Sighting first)
      throws InterruptedException {
    for (Pauses pauses = new Pauses(); !first.isRunningOrHasEnded(); pauses.pause()) {
      try {
        return poller.await(handle, Sighting::isRunningOrHasEnded);
      } catch (PluginException failure) {
        if (!pauses.haveBegun()) {
          launch.report("Trying again: " + failure.getMessage());
        }
      }
    }
    return first;
  }

  /** A handle is taken on trust, so that a swap or an adoption does not depend on ECS being up. */
  Optional<Handle> find(Attempt attempt) throws PluginException {
    if (!attempt.handle().isEmpty()) {
      return Optional.of(reachable(new Handle(attempt.handle())));
    }
    if (neverStarted.contains(attempt.id()) || handlesByAttempt.containsKey(attempt.id())) {
      return Optional.ofNullable(handlesByAttempt.get(attempt.id()));
    }
    try {
      Optional<Task> found = ecs.startedBy(settings.cluster(), attempt.id());
      if (found.isPresent()) {
        return Optional.of(handleOf(found.get()));
      }
    } catch (EcsFailure failure) {
      throw failure.forTheUser();
    }
    if (!absentAttempts.isGone(attempt.id())) {
      throw PluginException.recoverable(
          "ECS shows no task started by " + attempt.id() + ", but may yet do so");
    }
    return Optional.empty();
  }

  private Handle handleOf(Task task) throws EcsFailure {
    TaskOverride overrides =
        Objects.requireNonNullElse(task.overrides(), TaskOverride.builder().build());
    String main = RunRequest.mainContainer(ecs.containersOf(task.taskDefinitionArn()), overrides);
    return Handle.of(settings, task.taskArn(), main);
  }

  /** Another region would say that it knows no such task. */
  private Handle reachable(Handle task) throws PluginException {
    if (!task.region().equals(settings.region())) {
      throw PluginException.recoverable(
          "the task runs in %s, but this node's ecs driver is set to the region %s"
              .formatted(task.region(), settings.region()));
    }
    return task;
  }

  Handle onceStarted(Handle task) throws PluginException, InterruptedException {
    return task.hasStarted()
        ? task
        : task.startedAt(poller.await(task, Sighting::isRunningOrHasEnded).ip());
  }

  Exit await(Handle task) throws PluginException, InterruptedException {
    Exit known = exitsByArn.get(task.arn());
    if (known != null) {
      return known;
    }
    Exit exit = poller.await(task, Sighting::hasEnded).exit(task.container());
    return exitsByArn.computeIfAbsent(task.arn(), _ -> exit);
  }

  void stop(Handle task) throws PluginException {
    try {
      if (!exitsByArn.containsKey(task.arn())) {
        ecs.stop(task);
      }
    } catch (EcsFailure failure) {
      throw failure.forTheUser();
    }
  }

  /** Returns only once the task has ended, since its successor may start at once. */
  void destroy(Attempt attempt) throws PluginException, InterruptedException {
    Handle task = find(attempt).orElse(null);
    if (task != null) {
      // Looking first, since ECS refuses to stop a task that it does not show.
      while (!exitsByArn.containsKey(task.arn())
          && !poller.await(task, it -> it.hasEnded() || !it.isStopping()).hasEnded()) {
        stop(task);
      }
      exitsByArn.remove(task.arn());
      poller.forget(task);
    }
    neverStarted.remove(attempt.id());
    handlesByAttempt.remove(attempt.id());
    absentAttempts.forget(attempt.id());
  }

  @Override
  public void close() {
    ecs.close();
  }
}
