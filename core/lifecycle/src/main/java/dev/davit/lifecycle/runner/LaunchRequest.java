package dev.davit.lifecycle.runner;

import dev.davit.api.Allocation;
import dev.davit.api.Environment;
import dev.davit.api.EventTypes;
import dev.davit.api.data.Data;
import dev.davit.api.data.SharedKey;
import dev.davit.api.data.View;
import dev.davit.api.driver.Capability;
import dev.davit.api.driver.Launch;
import dev.davit.api.driver.Mount;
import dev.davit.api.files.Directory;
import dev.davit.api.hook.Contribution;
import dev.davit.api.job.Task;
import dev.davit.lifecycle.journal.Ledger;
import dev.davit.lifecycle.machine.Input;
import dev.davit.lifecycle.plugins.Offer;
import dev.davit.lifecycle.plugins.PluginFailure;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** What a driver is given to start a task. */
record LaunchRequest(
    TaskScope scope,
    String attemptId,
    Task task,
    Data config,
    Environment environment,
    List<Mount> mounts,
    List<Mount> devices)
    implements Launch {

  static Launch of(TaskScope scope, String attemptId, Offer driver) throws PluginFailure {
    Task task = scope.task();
    try {
      TaskEnvironment environment = scope.environment();
      Data written = task.config().mapTexts(environment::interpolateStrictly);
      Data config = driver.descriptor().map(schema -> schema.config(written)).orElse(written);
      List<Mount> mounts = merge(scope.ledger(), Contribution::mounts, driver);
      List<Mount> devices = merge(scope.ledger(), Contribution::devices, driver);
      return new LaunchRequest(scope, attemptId, task, config, environment, mounts, devices);
    } catch (IllegalArgumentException mistake) {
      throw PluginFailure.asEvent(
          EventTypes.FAILED_VALIDATION, String.valueOf(mistake.getMessage()));
    }
  }

  private static List<Mount> merge(
      Ledger ledger, Function<Contribution, List<Mount>> given, Offer driver) {
    Map<Path, Map.Entry<String, Mount>> byTarget = new LinkedHashMap<>();
    ledger
        .hooks()
        .forEach(
            (hook, record) -> {
              for (Mount mount : given.apply(record.given())) {
                if (!driver.capabilities().contains(Capability.MOUNTS)) {
                  throw new IllegalArgumentException(
                      "hook %s mounts %s, but the %s driver cannot mount"
                          .formatted(hook, mount.taskPath(), driver.name()));
                }
                Map.Entry<String, Mount> first =
                    byTarget.putIfAbsent(
                        Path.of(mount.taskPath()).normalize(), Map.entry(hook, mount));
                if (first != null && !first.getValue().equals(mount)) {
                  throw new IllegalArgumentException(
                      "hooks %s and %s both mount something at %s"
                          .formatted(first.getKey(), hook, mount.taskPath()));
                }
              }
            });
    return byTarget.values().stream().map(Map.Entry::getValue).toList();
  }

  @Override
  public Allocation allocation() {
    return scope.runner().assignment();
  }

  @Override
  public List<Integer> cores() {
    return scope.runner().assignment().cores().getOrDefault(task.name(), List.of());
  }

  @Override
  public Directory allocationDirectory() {
    return scope.runner().directory();
  }

  @Override
  public Directory taskDirectory() {
    return scope.directory();
  }

  @Override
  public <T extends View> Optional<T> shared(SharedKey<T> key) {
    return scope.shared(key);
  }

  @Override
  public void report(String message) {
    scope.post(new Input.Note(EventTypes.DRIVER, message, Map.of("driver_message", message)));
  }

  @Override
  public String toString() {
    // The environment holds secrets.
    return "launch " + attemptId;
  }
}
