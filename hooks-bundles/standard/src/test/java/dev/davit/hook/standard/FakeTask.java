package dev.davit.hook.standard;

import dev.davit.api.Allocation;
import dev.davit.api.Background;
import dev.davit.api.Environment;
import dev.davit.api.Signal;
import dev.davit.api.data.Data;
import dev.davit.api.data.SharedKey;
import dev.davit.api.data.View;
import dev.davit.api.driver.Capability;
import dev.davit.api.driver.Usage;
import dev.davit.api.files.Directory;
import dev.davit.api.hook.AllocationContext;
import dev.davit.api.hook.CommandResult;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.job.Task;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;

/** The context of a task named web, and of its allocation. */
final class FakeTask implements TaskContext, AllocationContext, Environment {
  final List<String> events = new ArrayList<>();
  final Set<Capability> capabilities = new HashSet<>();
  final Map<String, String> variables = new HashMap<>();
  private final Map<String, Data> shared = new HashMap<>();
  private final Path allocation;
  private Data task = Data.of(Map.of("name", "web", "driver", "raw_exec"));

  FakeTask(Path allocation) {
    this.allocation = allocation;
  }

  FakeTask with(String key, Object value) {
    task = task.with(key, value);
    return this;
  }

  @Override
  public Task task() {
    return new Task(task);
  }

  @Override
  public Directory allocationDirectory() {
    return Directory.of(allocation);
  }

  @Override
  public Directory taskDirectory() {
    return allocationDirectory().resolve("web");
  }

  @Override
  public Environment environment() {
    return this;
  }

  @Override
  public Map<String, String> variables() {
    return variables;
  }

  @Override
  public String interpolate(String text) {
    String result = text;
    for (var variable : variables.entrySet()) {
      result = result.replace("${" + variable.getKey() + "}", variable.getValue());
    }
    return result;
  }

  @Override
  public Set<Capability> driverCapabilities() {
    return capabilities;
  }

  @Override
  public void emit(String type, String message) {
    events.add(type + ": " + message);
  }

  @Override
  public <T extends View> void share(SharedKey<T> key, T value) {
    shared.put(key.name(), value.data());
  }

  @Override
  public <T extends View> Optional<T> shared(SharedKey<T> key) {
    return Optional.ofNullable(shared.get(key.name())).map(key::read);
  }

  @Override
  public Allocation allocation() {
    throw new UnsupportedOperationException();
  }

  @Override
  public Data state() {
    throw new UnsupportedOperationException();
  }

  @Override
  public void save(Data state) {
    throw new UnsupportedOperationException();
  }

  @Override
  public <T extends View> T awaitShared(SharedKey<T> key) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void reportCheck(String name, boolean passing) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void spawn(String name, Background work) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Executor executor() {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean isRunning() {
    throw new UnsupportedOperationException();
  }

  @Override
  public Usage usage() {
    throw new UnsupportedOperationException();
  }

  @Override
  public CommandResult exec(List<String> command, Duration timeout) {
    throw new UnsupportedOperationException();
  }

  @Override
  public long awaitSharing(long seen) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void requestUpdate() {
    throw new UnsupportedOperationException();
  }

  @Override
  public void restart(String reason) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void restartAsFailure(String reason) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void signal(Signal signal, String reason) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void fail(String reason) {
    throw new UnsupportedOperationException();
  }
}
