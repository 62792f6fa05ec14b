package dev.davit.lifecycle.runner;

import dev.davit.api.Plugin;
import dev.davit.api.hook.AllocationHook;
import dev.davit.api.hook.AllocationHookFactory;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.Hook;
import dev.davit.api.job.Group;
import dev.davit.api.job.Task;
import dev.davit.jobspec.PluginDescriptor;
import dev.davit.lifecycle.Plugins;
import dev.davit.lifecycle.journal.Ledger;
import dev.davit.lifecycle.machine.AllocationState;
import dev.davit.lifecycle.machine.Assignment;
import dev.davit.lifecycle.machine.Input;
import dev.davit.lifecycle.machine.Work;
import dev.davit.lifecycle.plugins.PluginFailure;
import dev.davit.lifecycle.plugins.Roster;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The work that an allocation's own phases ask for. */
final class AllocationScope extends Scope<AllocationHook> {
  AllocationScope(AllocationRunner runner, Ledger ledger) {
    super(runner, Work.ALLOCATION, Plugins.Kind.ALLOCATION_HOOK, ledger);
  }

  @Override
  boolean isServedBy(Plugin factory) {
    return ((AllocationHookFactory) factory).appliesTo(runner().assignment());
  }

  @Override
  boolean mayConcern(PluginDescriptor hook) {
    Assignment assignment = runner().assignment();
    Group group = assignment.group();
    return group.tasks().stream().anyMatch(task -> hook.mayConcern(assignment.job(), group, task));
  }

  @Override
  AllocationHook createHook(Plugin factory, HookInstance<AllocationHook> instance) {
    return ((AllocationHookFactory) factory).create(new ScopeContext(this, instance));
  }

  @Override
  Stream<String> liveTasks() {
    return runner().state().tasks().entrySet().stream()
        .filter(task -> !task.getValue().finished())
        .map(Map.Entry::getKey);
  }

  @Override
  TaskEnvironment environment() {
    Map<String, String> variables =
        StandardVariables.ofGroup(runner().assignment(), network(), around().node());
    return TaskEnvironment.of(variables, Map.of(), Map.of(), around().nodeValues());
  }

  Optional<Input> perform(Work work, AllocationState state) throws InterruptedException {
    switch (work.kind()) {
      case PREPARE -> {
        try {
          hooks().prepare("prerun", AllocationScope::prerun);
        } catch (PluginFailure failure) {
          return Optional.of(new Input.SetupFailed(failure.getMessage()));
        }
      }
      case UPDATE -> hooks().update(Roster.PATIENT);
      case PREKILL -> hooks().inReverse("preKill", Roster.IMPATIENT, Hook::preKill);
      case SLEEP -> sleepUntil(state.wakeAt());
      case AWAIT_DEADLINE -> sleepUntil(state.removeBy());
      case AWAIT_HEALTH -> sleepUntil(state.health().wakeAt());
      case TEAR_DOWN -> {
        if (!hooks().end("postrun", AllocationHook::postrun)) {
          return Optional.of(new Input.Owed());
        }
      }
      case PAY_DEBTS -> hooks().endAtLast("postrun", AllocationHook::postrun);
      case DESTROY -> hooks().destroy(AllocationHook::destroy);
      case LAUNCH, FIND, POSTSTART, WATCH, STOP, KILL_NOW, CLEAN_UP ->
          throw new IllegalArgumentException("only for tasks: " + work);
    }
    return Optional.of(new Input.Done(work));
  }

  private static Contribution prerun(AllocationHook hook) throws Exception {
    hook.prerun();
    return Contribution.NONE;
  }

  void afterRestartOf(Task task, Supplier<CompletableFuture<?>> giveUp)
      throws InterruptedException {
    hooks().inOrder("postTaskRestart", giveUp, hook -> hook.postTaskRestart(task));
  }

  void beforeRestartOf(Task task) throws InterruptedException {
    hooks().inReverse("preTaskRestart", Roster.IMPATIENT, hook -> hook.preTaskRestart(task));
  }
}
