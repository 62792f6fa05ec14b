package dev.davit.testkit;

import dev.davit.api.hook.AllocationHook;
import dev.davit.api.hook.AllocationHookFactory;

/** The tests that every allocation hook inherits. */
public abstract class AllocationHookContract
    extends HookContract<AllocationHookFactory, AllocationHook> {
  @Override
  final boolean applies(AllocationHookFactory plugin) {
    return plugin.appliesTo(context().allocation());
  }

  @Override
  final AllocationHook create(AllocationHookFactory plugin) {
    return plugin.create(context());
  }

  @Override
  final void prepare(AllocationHook hook) throws Exception {
    hook.prerun();
  }

  @Override
  final void begin(AllocationHook hook) {}

  @Override
  final void restart(AllocationHook hook) throws Exception {
    hook.preTaskRestart(context().task());
    hook.postTaskRestart(context().task());
  }

  @Override
  final void kill(AllocationHook hook) throws Exception {
    hook.preKill();
  }

  @Override
  final void end(AllocationHook hook) throws Exception {
    hook.postrun();
    hook.destroy();
  }
}
