package dev.davit.hook.template;

import dev.davit.api.EventTypes;
import dev.davit.api.PluginException;
import dev.davit.api.driver.Exit;
import dev.davit.api.hook.TaskContext;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;

/** What is owed to a running task because its files changed: a restart, signals or scripts. */
final class Reactions {
  private static final String SCRIPT_EVENT = "Task hook message";

  private final TaskContext context;
  private final List<TemplateBlock> blocks;

  /** Positions among the task's templates. A restart stays owed until it has happened. */
  private final Set<Integer> owed = new TreeSet<>();

  private Instant due = Instant.MAX;
  private boolean restarting;

  Reactions(TaskContext context, List<TemplateBlock> blocks, List<Long> state) {
    this.context = context;
    this.blocks = blocks;
    state.forEach(position -> owed.add(position.intValue()));
  }

  List<Integer> state() {
    return List.copyOf(owed);
  }

  /** {@link Instant#MAX} if there is nothing to wait for. */
  Instant due() {
    return due;
  }

  void owe(int position) {
    if (!blocks.get(position).changeMode().equals("noop")) {
      owed.add(position);
    }
  }

  /** A task that is about to start will see the files as they are. */
  void forgive() {
    owed.clear();
    due = Instant.MAX;
    restarting = false;
  }

  /** Does the next thing that is due, if any; what is left must be saved before the one after. */
  boolean performNext(Instant now) throws InterruptedException {
    if (owed.isEmpty() || restarting || !context.isRunning()) {
      due = Instant.MAX;
      return false;
    }
    if (due.equals(Instant.MAX)) {
      long splay = owed.stream().mapToLong(i -> blocks.get(i).splay().toNanos()).max().orElse(0);
      due = now.plusNanos(splay > 0 ? ThreadLocalRandom.current().nextLong(splay) : 0);
    }
    if (now.isBefore(due)) {
      return false;
    }
    List<Integer> restarts = owing("restart");
    List<Integer> signals = owing("signal");
    if (!restarts.isEmpty()) {
      restarting = true;
      context.restart(reason(restarts));
    } else if (!signals.isEmpty()) {
      signals.stream()
          .collect(Collectors.groupingBy(i -> blocks.get(i).signal().orElseThrow()))
          .forEach((signal, positions) -> context.signal(signal, reason(positions)));
      signals.forEach(owed::remove);
    } else {
      int position = owed.iterator().next();
      runScript(blocks.get(position));
      owed.remove(position);
    }
    return true;
  }

  private List<Integer> owing(String mode) {
    return owed.stream().filter(i -> blocks.get(i).changeMode().equals(mode)).toList();
  }

  private String reason(List<Integer> positions) {
    return positions.stream()
        .map(i -> blocks.get(i).destination())
        .collect(Collectors.joining(", ", "", " changed"));
  }

  /** Its output is left out of the events, since it may show the file. */
  private void runScript(TemplateBlock block) throws InterruptedException {
    String script = "the change script of " + block.destination();
    String problem;
    try {
      Optional<Exit> exit =
          context.exec(block.script(context.environment()), block.scriptTimeout()).exit();
      if (exit.filter(Exit::isSuccess).isPresent()) {
        context.emit(SCRIPT_EVENT, "Ran " + script);
        return;
      }
      problem = exit.map(it -> " exited with " + it.code()).orElse(" was killed at its timeout");
    } catch (PluginException e) {
      problem = " could not run: " + e.getMessage();
    }
    // A script that ended with its task is no reason to fail that for good.
    if (block.failsWithScript() && context.isRunning()) {
      context.fail(script + problem);
    } else {
      context.emit(EventTypes.HOOK_FAILED, "template: " + script + problem);
    }
  }
}
