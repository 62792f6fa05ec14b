package dev.davit.testkit;

import dev.davit.api.driver.Exit;
import dev.davit.api.driver.Usage;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import java.util.Objects;

/** The tests that every task hook inherits. */
public abstract class TaskHookContract extends HookContract<TaskHookFactory, TaskHook> {
  private Contribution given = Contribution.NONE;
  private String givenInBoot = "";

  @Override
  final boolean applies(TaskHookFactory plugin) {
    return plugin.appliesTo(context().allocation(), context().task());
  }

  @Override
  final TaskHook create(TaskHookFactory plugin) {
    return plugin.create(context());
  }

  @Override
  final void prepare(TaskHook hook) throws Exception {
    String boot = node().node().bootId();
    if (!given.isDoneForGood() && !(given.isDoneUntilReboot() && boot.equals(givenInBoot))) {
      given = Objects.requireNonNull(hook.prestart(), "prestart gave null");
      givenInBoot = boot;
      context().variables().putAll(given.variables());
    }
  }

  @Override
  final void begin(TaskHook hook) throws Exception {
    context().run();
    hook.poststart();
    Objects.requireNonNull(hook.measure(Usage.NONE), "measure gave null");
  }

  @Override
  final void restart(TaskHook hook) throws Exception {
    kill(hook);
    prepare(hook);
    begin(hook);
  }

  @Override
  final void kill(TaskHook hook) throws Exception {
    hook.preKill();
    context().halt();
    hook.exited(Exit.withCode(1));
  }

  @Override
  final void end(TaskHook hook) throws Exception {
    hook.stop();
  }
}
