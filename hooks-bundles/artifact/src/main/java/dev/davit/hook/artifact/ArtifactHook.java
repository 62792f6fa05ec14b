package dev.davit.hook.artifact;

import dev.davit.api.EventTypes;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Fetches a task's artifacts in the job's order. Its state counts those that are finished. */
final class ArtifactHook implements TaskHook {
  private static final String FINISHED = "finished";

  private final TaskContext context;
  private final Workshop workshop;

  ArtifactHook(TaskContext context, Workshop workshop) {
    this.context = context;
    this.workshop = workshop;
  }

  @Override
  public Contribution prestart() throws PluginException, InterruptedException {
    List<Artifact> artifacts = read();
    report("Client is downloading artifacts");
    long finished = context.state().number(FINISHED);
    for (int index = 0; index < artifacts.size(); index++) {
      Artifact artifact = artifacts.get(index);
      // A reboot empties secrets/.
      if (index >= finished || artifact.destination().isSecret()) {
        retrieve(artifact);
        finished = Math.max(finished, index + 1L);
        context.save(Data.EMPTY.with(FINISHED, finished));
      }
    }
    return artifacts.stream().anyMatch(artifact -> artifact.destination().isSecret())
        ? Contribution.builder().doneUntilReboot().build()
        : Contribution.builder().doneForGood().build();
  }

  /** Finds the mistakes of all before any is downloaded. */
  private List<Artifact> read() throws PluginException {
    List<Artifact> artifacts = new ArrayList<>();
    for (Data block : context.task().data().blocks(Artifacts.BLOCK)) {
      try {
        artifacts.add(Artifact.read(block, context));
      } catch (Refusal e) {
        throw failure("number " + (artifacts.size() + 1), e);
      }
    }
    return artifacts;
  }

  private void retrieve(Artifact artifact) throws PluginException, InterruptedException {
    try {
      new Supervision(workshop, artifact, this::report).run();
    } catch (IOException e) {
      throw failure("\"" + artifact.source().url() + "\"", e);
    }
  }

  private void report(String message) {
    context.emit(EventTypes.DOWNLOADING_ARTIFACTS, message);
  }

  private static PluginException failure(String which, IOException cause) {
    String message = "failed to download artifact " + which + ": " + Refusal.describe(cause);
    PluginException failure =
        cause instanceof Refusal refusal && refusal.isFatal()
            ? PluginException.fatal(message)
            : PluginException.recoverable(message);
    return failure.asEvent(EventTypes.ARTIFACT_FAILED);
  }
}
