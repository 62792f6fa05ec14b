package dev.davit.driver.exec;

import dev.davit.api.Allocation;
import dev.davit.api.Environment;
import dev.davit.api.data.Data;
import dev.davit.api.data.SharedKey;
import dev.davit.api.data.View;
import dev.davit.api.driver.Attempt;
import dev.davit.api.driver.Launch;
import dev.davit.api.driver.LogTarget;
import dev.davit.api.driver.Mount;
import dev.davit.api.files.Directory;
import dev.davit.api.job.Task;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** One attempt of the task "t", as the core would present it. */
final class FakeTask implements Launch, Attempt, Environment {
  private final String id = UUID.randomUUID().toString();
  private final Path allocation;
  private final Map<String, String> variables =
      new LinkedHashMap<>(Map.of("PATH", "/usr/bin:/bin"));
  private Data config = Data.EMPTY;
  private Data task = Data.EMPTY;
  private Optional<LogTarget> logs = Optional.of(LogTarget.of("alloc/logs", "t", 10, 10 << 20));
  Data handle = Data.EMPTY;

  FakeTask(Path allocation) {
    this.allocation = allocation;
  }

  FakeTask with(String key, Object value) {
    config = config.with(key, value);
    return this;
  }

  FakeTask variable(String name, String value) {
    variables.put(name, value);
    return this;
  }

  FakeTask user(String name) {
    task = task.with("user", name);
    return this;
  }

  FakeTask logs(int files, long bytes) {
    logs = Optional.of(LogTarget.of("alloc/logs", "t", files, bytes));
    return this;
  }

  FakeTask withoutLogs() {
    logs = Optional.empty();
    return this;
  }

  long pid() {
    return Long.parseLong(handle.text("task"));
  }

  long shimPid() {
    return Long.parseLong(handle.text("pid"));
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public Data handle() {
    return handle;
  }

  @Override
  public String attemptId() {
    return id;
  }

  @Override
  public Task task() {
    return new Task(task);
  }

  @Override
  public Data config() {
    return config;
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
  public Directory allocationDirectory() {
    return Directory.of(allocation);
  }

  @Override
  public Directory taskDirectory() {
    return allocationDirectory().resolve("t");
  }

  @Override
  public List<Mount> mounts() {
    return List.of();
  }

  @Override
  public List<Mount> devices() {
    return List.of();
  }

  @Override
  @SuppressWarnings("unchecked")
  public <T extends View> Optional<T> shared(SharedKey<T> key) {
    return key.equals(LogTarget.KEY) ? (Optional<T>) logs : Optional.empty();
  }

  @Override
  public void report(String message) {}

  @Override
  public Allocation allocation() {
    throw new UnsupportedOperationException();
  }

  @Override
  public String interpolate(String text) {
    throw new UnsupportedOperationException();
  }
}
