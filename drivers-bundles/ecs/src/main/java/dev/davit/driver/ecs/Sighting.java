package dev.davit.driver.ecs;

import dev.davit.api.driver.Exit;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import software.amazon.awssdk.services.ecs.model.Container;
import software.amazon.awssdk.services.ecs.model.KeyValuePair;
import software.amazon.awssdk.services.ecs.model.Task;

/** What ECS said of a task at one time. */
record Sighting(Task task) {
  /** Of a task that ECS has long failed to show. It forgets one an hour or more after its end. */
  static final Sighting FORGOTTEN =
      new Sighting(
          Task.builder()
              .lastStatus("DELETED")
              .stoppedReason("ECS no longer knows the task")
              .build());

  boolean hasEnded() {
    return "STOPPED".equals(task.lastStatus()) || "DELETED".equals(task.lastStatus());
  }

  boolean isRunningOrHasEnded() {
    return "RUNNING".equals(task.lastStatus()) || hasEnded();
  }

  boolean isStopping() {
    return "STOPPED".equals(task.desiredStatus());
  }

  boolean failedToStart() {
    return hasEnded() && "TaskFailedToStart".equals(task.stopCodeAsString());
  }

  /** Empty unless its network mode is awsvpc. */
  String ip() {
    return task.attachments().stream()
        .flatMap(attachment -> attachment.details().stream())
        .filter(detail -> "privateIPv4Address".equals(detail.name()))
        .map(KeyValuePair::value)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse("");
  }

  Exit exit(String mainContainer) {
    Optional<Container> main =
        task.containers().stream().filter(it -> mainContainer.equals(it.name())).findFirst();
    Exit exit =
        main.map(Container::exitCode).map(Exit::withCode).orElse(Exit.lost("")).because(reason());
    boolean starved = main.map(Container::reason).orElse("").contains("OutOfMemory");
    return starved ? exit.outOfMemory() : exit;
  }

  /** ECS's stop code and reason, and each container's own. */
  String reason() {
    Stream<String> ofContainers =
        task.containers().stream()
            .filter(it -> it.reason() != null)
            .map(it -> it.name() + ": " + it.reason());
    return Stream.concat(Stream.of(task.stopCodeAsString(), task.stoppedReason()), ofContainers)
        .filter(part -> part != null && !part.isEmpty())
        .collect(Collectors.joining("; "));
  }
}
