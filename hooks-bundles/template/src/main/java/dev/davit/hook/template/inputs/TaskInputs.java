package dev.davit.hook.template.inputs;

import dev.davit.api.PluginContext;
import dev.davit.api.data.Data;
import dev.davit.api.hook.TaskContext;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/** All that one task's templates read. The listener is told when to read again. */
public final class TaskInputs {
  private final TaskFiles files;
  private final FolderWatch folders;
  private final TaskVariables variables;
  private final Subscriptions subscriptions;
  private final Runnable listener;

  /** What the tasks of a node share. */
  public record Shared(PluginContext plugin, Watches watches, FolderWatch folders, int limit) {}

  public TaskInputs(Shared node, TaskContext task, Data state, Runnable listener) {
    this.files = new TaskFiles(task, node.limit());
    this.folders = node.folders();
    this.variables = new TaskVariables(task, state.block("variables"));
    this.subscriptions = new Subscriptions(node.plugin(), node.watches(), task, listener);
    this.listener = listener;
    subscriptions.restore(state.blocks("answers"));
  }

  public Data state() {
    return Data.builder()
        .put("variables", variables.state())
        .put("answers", subscriptions.state())
        .build();
  }

  public TaskFiles files() {
    return files;
  }

  public TaskVariables variables() {
    return variables;
  }

  /** Comes before each round of readings. */
  public void refresh() {
    subscriptions.refresh();
  }

  public Optional<Duration> retryIn() {
    return subscriptions.retryIn();
  }

  public boolean knows(String function) throws InterruptedException {
    return DataFunctions.isWellKnown(function) || subscriptions.provides(function);
  }

  /** Starts watching the input too. */
  public Reading read(Input input) throws InterruptedException {
    return switch (input.function()) {
      case Input.ENV -> new Reading.Found(variables.get(input.arguments().getFirst()).orElse(null));
      case Input.FILE -> file(input.arguments().getFirst());
      default -> subscriptions.read(input);
    };
  }

  private Reading file(String path) throws InterruptedException {
    if (path.isEmpty()) {
      return new Reading.Found("");
    }
    Path place = files.locate(path, false).orElse(null);
    if (place == null) {
      return new Reading.Refused("the path leads out of the task's folder and the shared one");
    }
    try {
      files.watch(place, folders, listener);
      return new Reading.Found(files.read(place));
    } catch (NoSuchFileException _) {
      return new Reading.Missing("the file " + path);
    } catch (IOException e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      return new Reading.Refused(String.valueOf(e.getMessage()));
    }
  }

  /** Stops watching all other inputs. */
  public void retain(Set<Input> inputs) {
    subscriptions.retain(inputs);
    if (inputs.stream().noneMatch(input -> input.function().equals(Input.FILE))) {
      folders.remove(listener);
    }
  }
}
