package dev.davit.lifecycle.runner;

import dev.davit.api.PluginException;
import dev.davit.api.Signal;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Capability;
import dev.davit.api.driver.Command;
import dev.davit.api.driver.TaskAddress;
import dev.davit.api.files.Directory;
import dev.davit.api.hook.CommandResult;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.job.Task;
import dev.davit.lifecycle.machine.Input;
import dev.davit.lifecycle.plugins.PluginFailure;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a task hook is given. */
final class TaskScopeContext extends ScopeContext implements TaskContext {
  private final TaskScope scope;
  private final HookInstance<?> instance;

  TaskScopeContext(TaskScope scope, HookInstance<?> instance) {
    super(scope, instance);
    this.scope = scope;
    this.instance = instance;
  }

  @Override
  public Task task() {
    return scope.task();
  }

  @Override
  Optional<Data> writtenConfig(String hook) {
    return task().hookConfig(hook).or(() -> super.writtenConfig(hook));
  }

  @Override
  public Directory taskDirectory() {
    return scope.directory();
  }

  @Override
  public Set<Capability> driverCapabilities() {
    return scope.driver().capabilities();
  }

  @Override
  public boolean isRunning() {
    return scope.state().running();
  }

  @Override
  public Optional<TaskAddress> address() throws InterruptedException, PluginException {
    try {
      return scope.driver().address();
    } catch (PluginFailure failure) {
      throw PluginException.recoverable(failure.getMessage());
    }
  }

  @Override
  public CommandResult exec(List<String> command, Duration timeout)
      throws InterruptedException, PluginException {
    try {
      return BoundedCommand.finish(scope.driver().exec(Command.of(command)), timeout);
    } catch (PluginFailure failure) {
      throw PluginException.recoverable(failure.getMessage());
    }
  }

  @Override
  public long awaitSharing(long seen) throws InterruptedException {
    return scope.awaitSharing(seen);
  }

  @Override
  public void requestUpdate() {
    request(new Input.Changed());
  }

  @Override
  public void restart(String reason) {
    request(new Input.Restart(signed(reason), false));
  }

  @Override
  public void restartAsFailure(String reason) {
    request(new Input.Restart(signed(reason), true));
  }

  @Override
  public void fail(String reason) {
    request(new Input.Kill(signed(reason), true));
  }

  @Override
  public void signal(Signal signal, String reason) {
    String why = signed(reason);
    // Not on a thread of the hook's, so that a swap does not drop the signal.
    instance.ifAttached(() -> scope.signalLater(signal, why));
  }

  private void request(Input input) {
    instance.ifAttached(() -> scope.post(input));
  }

  private String signed(String reason) {
    return instance.name() + ": " + reason;
  }
}
