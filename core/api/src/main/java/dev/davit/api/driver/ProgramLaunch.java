package dev.davit.api.driver;

import dev.davit.api.Allocation;
import dev.davit.api.Environment;
import dev.davit.api.data.Data;
import dev.davit.api.data.SharedKey;
import dev.davit.api.data.View;
import dev.davit.api.files.Directory;
import dev.davit.api.job.Task;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A launch as a {@link ProcessLauncher} sees it: with a program in place of the task's config. */
record ProgramLaunch(Launch launch, Program program) implements Launch {
  @Override
  public Data config() {
    return program.config();
  }

  @Override
  public List<Mount> mounts() {
    return Stream.concat(program.mounts().stream(), launch.mounts().stream()).toList();
  }

  @Override
  public String attemptId() {
    return launch.attemptId();
  }

  @Override
  public Allocation allocation() {
    return launch.allocation();
  }

  @Override
  public Task task() {
    return launch.task();
  }

  @Override
  public Environment environment() {
    return launch.environment();
  }

  @Override
  public Directory allocationDirectory() {
    return launch.allocationDirectory();
  }

  @Override
  public Directory taskDirectory() {
    return launch.taskDirectory();
  }

  @Override
  public List<Integer> cores() {
    return launch.cores();
  }

  @Override
  public List<Mount> devices() {
    return launch.devices();
  }

  @Override
  public <T extends View> Optional<T> shared(SharedKey<T> key) {
    return launch.shared(key);
  }

  @Override
  public void report(String message) {
    launch.report(message);
  }
}
