package dev.davit.driver.ecs;

import dev.davit.driver.ecs.EcsFailure.Kind;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProviderChain;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.ecs.EcsClient;
import software.amazon.awssdk.services.ecs.EcsClientBuilder;
import software.amazon.awssdk.services.ecs.model.ConflictException;
import software.amazon.awssdk.services.ecs.model.ContainerDefinition;
import software.amazon.awssdk.services.ecs.model.DesiredStatus;
import software.amazon.awssdk.services.ecs.model.ListTasksRequest;
import software.amazon.awssdk.services.ecs.model.ListTasksResponse;
import software.amazon.awssdk.services.ecs.model.RunTaskRequest;
import software.amazon.awssdk.services.ecs.model.RunTaskResponse;
import software.amazon.awssdk.services.ecs.model.Task;

/** The calls of ECS. Each is made once: its caller knows best whether and when to try again. */
final class Ecs implements AutoCloseable {
  /** In one DescribeTasks. */
  static final int MOST_TASKS = 100;

  private static final Logger LOG = LoggerFactory.getLogger(Ecs.class);
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final AwsCredentialsProviderChain credentials;
  private final EcsClient client;

  Ecs(Settings settings) {
    credentials = Credentials.of(settings);
    EcsClientBuilder builder =
        EcsClient.builder()
            .region(Region.of(settings.region()))
            .credentialsProvider(credentials)
            // The mode "auto", which the environment could choose, asks the metadata service.
            .defaultsMode(DefaultsMode.STANDARD)
            .httpClientBuilder(
                UrlConnectionHttpClient.builder()
                    .connectionTimeout(PATIENCE)
                    .socketTimeout(PATIENCE))
            .overrideConfiguration(it -> it.retryStrategy(AwsRetryStrategy.doNotRetry()));
    settings.endpoint().ifPresent(builder::endpointOverride);
    client = builder.build();
  }

  List<ContainerDefinition> containersOf(String definition) throws EcsFailure {
    return call(
        "DescribeTaskDefinition",
        () ->
            client
                .describeTaskDefinition(it -> it.taskDefinition(definition))
                .taskDefinition()
                .containerDefinitions());
  }

  /** Of a task that another node's request has started, only the ARN is known. */
  Task run(RunTaskRequest request) throws EcsFailure {
    RunTaskResponse answer = call("RunTask", () -> runOrFind(request));
    if (answer.tasks().isEmpty()) {
      String reasons =
          answer.failures().stream()
              .map(it -> it.reason() + (it.detail() == null ? "" : " (" + it.detail() + ")"))
              .distinct()
              .collect(Collectors.joining(", "));
      throw new EcsFailure(
          Kind.REFUSED, "ECS could not place the task" + (reasons.isEmpty() ? "" : ": " + reasons));
    }
    return answer.tasks().getFirst();
  }

  private RunTaskResponse runOrFind(RunTaskRequest request) {
    try {
      return client.runTask(request);
    } catch (ConflictException sameToken) {
      List<Task> started =
          sameToken.resourceIds().stream().map(arn -> Task.builder().taskArn(arn).build()).toList();
      return RunTaskResponse.builder().tasks(started).build();
    }
  }

  /** Those that ECS does not know are left out. */
  List<Task> describe(String cluster, List<String> arns) throws EcsFailure {
    return arns.isEmpty()
        ? List.of()
        : call(
            "DescribeTasks",
            () -> client.describeTasks(it -> it.cluster(cluster).tasks(arns)).tasks());
  }

  /** ECS takes no other filter beside {@code startedBy}, and by default lists no stopped task. */
  Optional<Task> startedBy(String cluster, String id) throws EcsFailure {
    Optional<Task> live = first(ListTasksRequest.builder().cluster(cluster).startedBy(id), id);
    return live.isPresent()
        ? live
        : first(
            ListTasksRequest.builder().cluster(cluster).desiredStatus(DesiredStatus.STOPPED), id);
  }

  private Optional<Task> first(ListTasksRequest.Builder listing, String id) throws EcsFailure {
    while (true) {
      ListTasksRequest request = listing.build();
      ListTasksResponse page = call("ListTasks", () -> client.listTasks(request));
      Optional<Task> found =
          describe(request.cluster(), page.taskArns()).stream()
              .filter(task -> id.equals(task.startedBy()))
              .findFirst();
      if (found.isPresent() || page.nextToken() == null) {
        return found;
      }
      listing.nextToken(page.nextToken());
    }
  }

  void stop(Handle task) throws EcsFailure {
    call(
        "StopTask",
        () ->
            client.stopTask(
                it -> it.cluster(task.cluster()).task(task.arn()).reason("Stopped by Davit")));
  }

  private <T> T call(String action, Supplier<T> call) throws EcsFailure {
    try {
      credentials.resolveCredentials();
    } catch (SdkClientException none) {
      LOG.debug("No AWS credentials: {}", none.getMessage());
      throw new EcsFailure(Kind.REFUSED, Credentials.ADVICE);
    }
    try {
      return call.get();
    } catch (RuntimeException error) {
      throw EcsFailure.of(action, error);
    }
  }

  @Override
  public void close() {
    client.close();
    credentials.close();
  }
}
