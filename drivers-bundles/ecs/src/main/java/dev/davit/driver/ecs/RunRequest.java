package dev.davit.driver.ecs;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Launch;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import software.amazon.awssdk.services.ecs.model.AwsVpcConfiguration;
import software.amazon.awssdk.services.ecs.model.ContainerDefinition;
import software.amazon.awssdk.services.ecs.model.ContainerOverride;
import software.amazon.awssdk.services.ecs.model.KeyValuePair;
import software.amazon.awssdk.services.ecs.model.RunTaskRequest;
import software.amazon.awssdk.services.ecs.model.TaskOverride;

/** Turns a job's task into a RunTask. */
final class RunRequest {
  /** They name folders on the node. */
  private static final Set<String> LOCAL_VARIABLES =
      Set.of("NOMAD_ALLOC_DIR", "NOMAD_TASK_DIR", "NOMAD_SECRETS_DIR");

  private RunRequest() {}

  static String definition(Launch launch) {
    return launch.config().block("task").text("task_definition");
  }

  static RunTaskRequest of(Launch launch, String cluster, List<ContainerDefinition> containers)
      throws PluginException {
    Data task = launch.config().block("task");
    RunTaskRequest.Builder request =
        RunTaskRequest.builder()
            .cluster(cluster)
            .taskDefinition(definition(launch))
            .clientToken(launch.attemptId())
            .startedBy(launch.attemptId())
            .overrides(overrides(launch, containers));
    given(task, "launch_type").ifPresent(request::launchType);
    if (task.has("network_configuration")) {
      Data vpc = task.block("network_configuration").block("aws_vpc_configuration");
      AwsVpcConfiguration.Builder network =
          AwsVpcConfiguration.builder()
              .subnets(vpc.texts("subnets"))
              .securityGroups(vpc.texts("security_groups"));
      given(vpc, "assign_public_ip").ifPresent(network::assignPublicIp);
      request.networkConfiguration(it -> it.awsvpcConfiguration(network.build()));
    }
    return request.build();
  }

  private static TaskOverride overrides(Launch launch, List<ContainerDefinition> containers)
      throws PluginException {
    List<String> names = containers.stream().map(ContainerDefinition::name).toList();
    Optional<String> chosen = given(launch.config().block("task"), "container");
    if (chosen.isPresent() && !names.contains(chosen.get())) {
      throw PluginException.fatal(
          "the task definition %s has no container \"%s\", but %s"
              .formatted(definition(launch), chosen.get(), String.join(", ", names)));
    }
    List<KeyValuePair> variables =
        launch.environment().variables().entrySet().stream()
            .filter(it -> !LOCAL_VARIABLES.contains(it.getKey()))
            .map(it -> KeyValuePair.builder().name(it.getKey()).value(it.getValue()).build())
            .toList();
    return TaskOverride.builder()
        .containerOverrides(
            chosen.map(List::of).orElse(names).stream()
                .map(name -> ContainerOverride.builder().name(name).environment(variables).build())
                .toList())
        .build();
  }

  /**
   * The container whose exit code counts. It follows from what ECS keeps, so that a node which has
   * only the task's id comes to the same one: the only one with variables, else the first
   * essential.
   */
  static String mainContainer(List<ContainerDefinition> containers, TaskOverride overrides) {
    List<String> given =
        overrides.containerOverrides().stream()
            .filter(it -> !it.environment().isEmpty())
            .map(ContainerOverride::name)
            .toList();
    return given.size() == 1
        ? given.getFirst()
        : containers.stream()
            .filter(it -> !Boolean.FALSE.equals(it.essential()))
            .map(ContainerDefinition::name)
            .findFirst()
            .orElse("");
  }

  private static Optional<String> given(Data block, String key) {
    return Optional.of(block.text(key)).filter(text -> !text.isEmpty());
  }
}
