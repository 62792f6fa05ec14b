package dev.davit.driver.ecs;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import dev.davit.api.driver.TaskAddress;
import java.util.Optional;

/** What any node needs to know of an ECS task. */
final class Handle extends View {
  Handle(Data data) {
    super(data);
  }

  static Handle of(Settings settings, String arn, String container) {
    return new Handle(
        Data.builder()
            .put("region", settings.region())
            .put("cluster", settings.cluster())
            .put("arn", arn)
            .put("container", container)
            .build());
  }

  /** Of a task that has come up; with an empty address unless it has one of its own. */
  Handle startedAt(String ip) {
    return new Handle(data().with("ip", ip));
  }

  boolean hasStarted() {
    return data().has("ip");
  }

  String region() {
    return data().text("region");
  }

  String cluster() {
    return data().text("cluster");
  }

  String arn() {
    return data().text("arn");
  }

  /** The one whose exit code counts. */
  String container() {
    return data().text("container");
  }

  Optional<TaskAddress> address() {
    return Optional.of(data().text("ip"))
        .filter(ip -> !ip.isEmpty())
        .map(ip -> TaskAddress.of(ip).advertised());
  }
}
