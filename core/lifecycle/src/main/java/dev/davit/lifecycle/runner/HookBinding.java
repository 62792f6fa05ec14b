package dev.davit.lifecycle.runner;

import dev.davit.api.EventTypes;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.Hook;
import dev.davit.lifecycle.plugins.PluginFailure;
import dev.davit.lifecycle.plugins.PluginHost;
import dev.davit.lifecycle.plugins.RetiredException;
import dev.davit.lifecycle.plugins.Roster;
import dev.davit.lifecycle.plugins.RunningPlugin;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One hook of one task or allocation, through all the versions of its plugin. */
final class HookBinding<H extends Hook> implements PluginHost.User {
  private static final Logger LOG = LoggerFactory.getLogger(HookBinding.class);

  private final Scope<H> scope;
  private final String name;
  private @Nullable HookInstance<H> instance;

  HookBinding(Scope<H> scope, String name) {
    this.scope = scope;
    this.name = name;
  }

  boolean prepare(
      RunningPlugin plugin, String phase, HookInstance.Body<H, Contribution> body, String bootId)
      throws PluginFailure, RetiredException, InterruptedException {
    HookInstance<H> hook = resumed(plugin);
    Contribution given =
        timed(hook, plugin, phase, _ -> plugin.guard().callWithoutDeadline(() -> hook.enter(body)));
    scope.record(ledger -> ledger.withHook(name, record -> record.prepared(given, bootId)));
    return true;
  }

  boolean run(RunningPlugin plugin, String phase, HookPipeline.Step<H> step)
      throws PluginFailure, RetiredException, InterruptedException {
    return call(resumed(plugin), plugin, phase, step);
  }

  <T> T ask(RunningPlugin plugin, HookInstance.Body<H, T> body)
      throws PluginFailure, RetiredException, InterruptedException {
    HookInstance<H> hook = resumed(plugin);
    try (var _ = scope.logFields().use()) {
      return plugin.guard().call(() -> Objects.requireNonNull(hook.enter(body)));
    }
  }

  /** The last call into an instance. It works from saved state, so it needs no resume. */
  boolean finish(RunningPlugin plugin, String phase, HookPipeline.Step<H> step)
      throws PluginFailure, RetiredException, InterruptedException {
    HookInstance<H> hook = instanceOf(plugin);
    hook.needsNoResume();
    scope.endFailure(name, "resume");
    call(hook, plugin, phase, step);
    plugin.release(hook);
    var _ = hook.endThreads();
    hook.sever();
    return true;
  }

  private boolean call(
      HookInstance<H> hook, RunningPlugin plugin, String phase, HookPipeline.Step<H> step)
      throws PluginFailure, RetiredException, InterruptedException {
    HookInstance.Body<H, Boolean> body =
        target -> {
          step.run(target);
          return true;
        };
    return hook.ignores(phase)
        || timed(hook, plugin, phase, _ -> plugin.guard().call(() -> hook.enter(body)));
  }

  /** The call that makes a hook may turn out to have done nothing else. */
  private <T> T timed(HookInstance<H> hook, RunningPlugin plugin, String phase, Roster.Use<T> call)
      throws PluginFailure, RetiredException, InterruptedException {
    return scope.timed(plugin, phase, call, () -> !hook.ignores(phase));
  }

  private HookInstance<H> resumed(RunningPlugin plugin)
      throws RetiredException, InterruptedException {
    HookInstance<H> hook = instanceOf(plugin);
    try {
      if (hook.owesResume()) {
        resume(plugin);
      }
    } catch (PluginFailure failure) {
      LOG.debug("Hook {} is called before its resume, which is being retried", name);
    }
    return hook;
  }

  private synchronized HookInstance<H> instanceOf(RunningPlugin plugin) throws RetiredException {
    if (plugin.guard().isClosed()) {
      throw new RetiredException();
    }
    if (instance == null || !instance.belongsTo(plugin)) {
      boolean prepared = scope.ledger().hook(name).preparedIn().equals(scope.around().bootId());
      HookInstance<H> fresh = new HookInstance<>(scope, plugin, prepared, this::forget);
      plugin.attach(fresh);
      instance = fresh;
    }
    return instance;
  }

  private synchronized void forget(HookInstance<H> severed) {
    if (severed.equals(instance)) {
      instance = null;
    }
  }

  @Override
  public Set<String> tasks() {
    return scope.liveTaskIds();
  }

  @Override
  public void resume(RunningPlugin plugin)
      throws PluginFailure, RetiredException, InterruptedException {
    if (scope.ledger().hook(name).ended()) {
      return;
    }
    HookInstance<H> hook = instanceOf(plugin);
    if (scope.liveTasks().findAny().isEmpty()) {
      hook.needsNoResume();
    }
    if (hook.owesResume()) {
      timed(hook, plugin, "resume", _ -> plugin.guard().call(hook::resume));
      scope.endFailure(name, "resume");
    } else if (plugin.isOnTrial()) {
      // Nothing to resume, but the new version must be able to read the state.
      plugin.guard().call(hook::resume);
    }
  }

  @Override
  public void report(PluginFailure failure) {
    scope.showFailure(name, "resume", failure.getMessage());
    scope.note(
        EventTypes.HOOK_FAILED,
        name + ": resume failed, and will be retried: " + failure.getMessage());
  }

  @Override
  public void concludeTrial(boolean passed) {
    scope.record(ledger -> ledger.withHook(name, record -> record.afterTrial(passed)));
    var _ = scope.runner().journal().flush();
  }
}
