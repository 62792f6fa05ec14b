package dev.davit.lifecycle.plugins;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Gives a node's tasks to newly started plugins. */
final class Handover {
  private Handover() {}

  /**
   * Resumes every task on plugins that nothing else can call yet. At the first failure they are
   * retired, and all that they saved is undone.
   */
  static void onTrial(List<RunningPlugin> plugins, PluginHost host)
      throws PluginFailure, InterruptedException {
    boolean passed = false;
    try {
      for (RunningPlugin plugin : plugins) {
        plugin.requireReadable(host.newestRecordFormat(plugin.name()));
        Parallel.forEach(host.usersOf(plugin.name()), user -> resumeOnce(user, plugin));
      }
      passed = true;
    } finally {
      for (RunningPlugin plugin : plugins) {
        if (!passed) {
          plugin.retire();
        }
        plugin.setOnTrial(false);
        for (PluginHost.User user : host.usersOf(plugin.name())) {
          user.concludeTrial(passed);
        }
      }
    }
  }

  private static void resumeOnce(PluginHost.User user, RunningPlugin plugin)
      throws PluginFailure, InterruptedException {
    try {
      user.resume(plugin);
    } catch (PluginFailure | RetiredException failure) {
      String task = user.tasks().stream().findFirst().orElse("that has ended");
      throw new PluginFailure(
          plugin.name() + " could not resume task " + task + ": " + failure.getMessage());
    }
  }

  /**
   * Resumes whatever has not been, retrying for as long as the plugin is started, and then lets it
   * sweep. Completes after that.
   */
  static CompletableFuture<?> inBackground(RunningPlugin plugin, PluginHost host) {
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    plugin.spawn(
        "resume " + plugin.name(),
        () -> {
          Parallel.forEach(host.usersOf(plugin.name()), user -> resumeUntilDone(user, plugin));
          plugin.recovered();
          done.complete(true);
        });
    return done;
  }

  private static void resumeUntilDone(PluginHost.User user, RunningPlugin plugin)
      throws InterruptedException {
    for (Backoff backoff = new Backoff(); ; backoff.pause()) {
      try {
        user.resume(plugin);
        return;
      } catch (RetiredException _) {
        return;
      } catch (PluginFailure failure) {
        if (backoff.isFresh()) {
          user.report(failure);
        }
      }
    }
  }
}
