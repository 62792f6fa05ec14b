package dev.davit.hook.template;

import dev.davit.api.PluginException;
import dev.davit.api.driver.Capability;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.hook.template.inputs.TaskInputs;
import java.time.Instant;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Passes a task's phases on to the one thread that renders its templates. */
final class TemplateHook implements TaskHook {
  private final TaskContext context;
  private final Worker worker;
  private final Renderer renderer;
  private final AtomicBoolean updated = new AtomicBoolean();

  /** A prestart, which waits while its result is not done. */
  private record Start(AtomicBoolean begun, CompletableFuture<Contribution> result) {}

  private volatile @Nullable Start start;
  private @Nullable PluginException failure;

  /** Whether the files have been rendered since the machine booted. */
  private boolean prepared;

  TemplateHook(TaskInputs.Shared node, TaskContext context) {
    this.context = context;
    this.worker = new Worker(context, node.plugin().clock(), this::round);
    this.renderer = new Renderer(node, context, worker::wake);
  }

  @Override
  public Contribution prestart() throws PluginException, InterruptedException {
    CompletableFuture<Contribution> result = new CompletableFuture<>();
    start = new Start(new AtomicBoolean(), result);
    worker.wake();
    try {
      Contribution given = result.get();
      prepared = true;
      return given;
    } catch (ExecutionException e) {
      throw (PluginException) Objects.requireNonNull(e.getCause());
    }
  }

  @Override
  public void poststart() throws PluginException {
    worker.wake();
    if (!context.driverCapabilities().contains(Capability.EXEC)
        && TemplateBlock.of(context.task()).stream()
            .anyMatch(block -> block.changeMode().equals("script"))) {
      throw PluginException.fatal("the task's driver cannot run a change_script");
    }
  }

  @Override
  public void update() {
    updated.set(true);
    if (prepared) {
      worker.wake();
    }
  }

  @Override
  public void resume() {
    prepared = true;
    worker.wake();
  }

  @Override
  public void stop() throws InterruptedException {
    detach();
  }

  @Override
  public void detach() throws InterruptedException {
    worker.close();
    renderer.close();
  }

  private Instant round() throws InterruptedException {
    Start latest = start;
    Start waiting = latest == null || latest.result().isDone() ? null : latest;
    if (failure == null) {
      try {
        advance(waiting);
        return renderer.due();
      } catch (PluginException e) {
        failure = e;
      } catch (RuntimeException e) {
        // Otherwise the task would wait for ever, or never see another change.
        failure = PluginException.fatal("rendering broke off at " + whereabouts(e));
      }
      renderer.close();
      if (waiting == null) {
        context.fail(String.valueOf(failure.getMessage()));
      }
    }
    if (waiting != null) {
      waiting.result().completeExceptionally(failure);
    }
    return Instant.MAX;
  }

  private void advance(@Nullable Start waiting) throws PluginException, InterruptedException {
    if (updated.getAndSet(false)) {
      renderer.forgetVariables();
    }
    if (waiting == null) {
      renderer.follow();
      return;
    }
    if (!waiting.begun().getAndSet(true)) {
      renderer.beginStart();
    }
    renderer.prepare().ifPresent(waiting.result()::complete);
  }

  /** Without its message, which may quote a secret. */
  private static String whereabouts(RuntimeException e) {
    return Arrays.stream(e.getStackTrace())
            .map(StackTraceElement::toString)
            .filter(frame -> frame.contains(TemplateHook.class.getPackageName()))
            .findFirst()
            .orElse("an unknown place")
        + " with "
        + e.getClass().getSimpleName();
  }
}
