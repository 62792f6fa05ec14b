package dev.davit.driver.ecs;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.davit.api.data.Data;
import dev.davit.testkit.FakeLaunch;
import dev.davit.wire.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * What ECS's reference describes and moto lacks: client tokens, gradual states, exit codes, stop
 * reasons, paging and late visibility. A task takes a step each time that it is described. The name
 * of its definition says how it ends: "idle", "exit-N", "starved" or "no-image".
 */
final class EcsStub implements AutoCloseable {
  static final String IP = "10.0.1.7";

  static {
    // Or each answer waits for a delayed acknowledgement.
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  /** Takes the place of one answer, and may have the call take effect all the same. */
  interface Script {
    Answer instead(Supplier<Answer> usual);
  }

  record Answer(int status, Data body) {}

  private final HttpServer server;
  private final Map<String, Data> tasks = new LinkedHashMap<>();
  private final Map<String, List<Data>> requests = new HashMap<>();
  private final Map<String, Deque<Script>> scripts = new HashMap<>();
  private boolean hidden;

  EcsStub() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);
    server.createContext("/", this::serve);
    server.start();
  }

  static Data settings(String endpoint) {
    return json(
        """
        {'enabled': true, 'cluster': 'davit', 'region': 'us-east-1', 'endpoint': '%s',
         'access_key_id': 'test', 'secret_access_key': 'test',
         'poll_interval': '5ms', 'consistency_window': '2m'}
        """,
        endpoint);
  }

  Data settings() {
    return settings("http://127.0.0.1:" + server.getAddress().getPort());
  }

  static FakeLaunch defined(FakeLaunch task, String definition) {
    return task.with("task", Data.EMPTY.with("task_definition", definition));
  }

  static Data json(String text, Object... arguments) {
    String filled = text.formatted(arguments).replace('\'', '"');
    return Json.readObject(filled.getBytes(StandardCharsets.UTF_8)).orElseThrow();
  }

  static Answer error(int status, String type) {
    return new Answer(status, json("{'__type': '%s', 'message': 'as scripted'}", type));
  }

  synchronized void next(String action, Script script) {
    scripts.computeIfAbsent(action, _ -> new ArrayDeque<>()).add(script);
  }

  /** While hidden, every task is unknown to every call but RunTask. */
  synchronized void hide(boolean all) {
    hidden = all;
  }

  synchronized List<Data> requests(String action) {
    return List.copyOf(requests.getOrDefault(action, List.of()));
  }

  synchronized List<String> statuses() {
    return tasks.values().stream().map(task -> task.text("lastStatus")).toList();
  }

  private synchronized void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      String action = exchange.getRequestHeaders().getFirst("X-Amz-Target").split("\\.")[1];
      Data request = Json.readObject(exchange.getRequestBody().readAllBytes()).orElseThrow();
      requests.computeIfAbsent(action, _ -> new ArrayList<>()).add(request);
      Script script = scripts.getOrDefault(action, new ArrayDeque<>()).poll();
      Answer answer =
          script == null ? answer(action, request) : script.instead(() -> answer(action, request));
      byte[] body = Json.write(answer.body());
      exchange.sendResponseHeaders(answer.status(), body.length);
      exchange.getResponseBody().write(body);
    }
  }

  private Answer answer(String action, Data request) {
    return switch (action) {
      case "DescribeTaskDefinition" ->
          new Answer(
              200,
              json(
                  """
                  {'taskDefinition': {'containerDefinitions':
                    [{'name': 'logger', 'essential': false}, {'name': 'app', 'essential': true}]}}
                  """));
      case "RunTask" -> run(request);
      case "DescribeTasks" -> describe(request.texts("tasks"));
      case "ListTasks" -> list(request);
      case "StopTask" -> stop(request.text("task"));
      default -> error(400, "UnknownOperationException");
    };
  }

  private Answer run(Data request) {
    String arn = "arn:aws:ecs:us-east-1:1:task/davit/" + request.text("clientToken");
    Data task =
        tasks.computeIfAbsent(
            arn,
            _ ->
                json(
                        "{'taskArn': '%s', 'lastStatus': 'PROVISIONING', 'desiredStatus': 'RUNNING'}",
                        arn)
                    .with("taskDefinitionArn", request.text("taskDefinition"))
                    .with("startedBy", request.text("startedBy"))
                    .with("overrides", request.block("overrides")));
    return task.block("overrides").equals(request.block("overrides"))
        ? new Answer(200, Data.EMPTY.with("tasks", List.of(task)))
        : new Answer(400, error(400, "ConflictException").body().with("resourceIds", List.of(arn)));
  }

  private Answer describe(List<String> arns) {
    if (arns.isEmpty() || arns.size() > 100) {
      return error(400, "InvalidParameterException");
    }
    List<Data> found = new ArrayList<>();
    List<Data> failures = new ArrayList<>();
    for (String arn : arns) {
      if (hidden || !tasks.containsKey(arn)) {
        failures.add(json("{'arn': '%s', 'reason': 'MISSING'}", arn));
      } else {
        found.add(tasks.compute(arn, (_, task) -> step(task)));
      }
    }
    return new Answer(200, Data.of(Map.of("tasks", found, "failures", failures)));
  }

  private static Data step(Data task) {
    String kind = task.text("taskDefinitionArn");
    String status = task.text("lastStatus");
    if (task.text("desiredStatus").equals("STOPPED")) {
      return task.with("lastStatus", status.matches("STOPP.*") ? "STOPPED" : "STOPPING");
    }
    if (status.equals("PROVISIONING")) {
      Data attachment = json("{'details': [{'name': 'privateIPv4Address', 'value': '%s'}]}", IP);
      return task.with("lastStatus", "PENDING").with("attachments", List.of(attachment));
    }
    if (kind.equals("no-image")) {
      return ending(task, "TaskFailedToStart", "CannotPullContainerError", "");
    }
    if (status.equals("PENDING") || kind.equals("idle")) {
      return task.with("lastStatus", "RUNNING");
    }
    String end =
        kind.equals("starved")
            ? ", 'exitCode': 137, 'reason': 'OutOfMemoryError: Container killed'"
            : ", 'exitCode': " + kind.substring("exit-".length());
    return ending(task, "EssentialContainerExited", "Essential container in task exited", end);
  }

  private static Data ending(Data task, String code, String reason, String ofTheApp) {
    Data logger = json("{'name': 'logger', 'exitCode': 42}");
    return task.with("desiredStatus", "STOPPED")
        .with("stopCode", code)
        .with("stoppedReason", reason)
        .with("containers", List.of(logger, json("{'name': 'app' %s}", ofTheApp)));
  }

  /** One task to a page. */
  private Answer list(Data request) {
    if (request.has("startedBy") && request.has("desiredStatus")) {
      return error(400, "InvalidParameterException");
    }
    String desired = request.has("desiredStatus") ? request.text("desiredStatus") : "RUNNING";
    List<String> arns =
        tasks.values().stream()
            .filter(task -> !hidden && task.text("desiredStatus").equals(desired))
            .filter(
                task ->
                    !request.has("startedBy")
                        || task.text("startedBy").equals(request.text("startedBy")))
            .map(task -> task.text("taskArn"))
            .toList();
    int page = request.has("nextToken") ? Integer.parseInt(request.text("nextToken")) : 0;
    return new Answer(
        200,
        Data.EMPTY
            .with("taskArns", arns.stream().skip(page).limit(1).toList())
            .with("nextToken", page + 1 < arns.size() ? String.valueOf(page + 1) : null));
  }

  private Answer stop(String arn) {
    Data task = tasks.get(arn);
    if (hidden || task == null) {
      return error(400, "InvalidParameterException");
    }
    if (task.text("desiredStatus").equals("RUNNING")) {
      tasks.put(arn, ending(task, "UserInitiated", "Stopped by Davit", ", 'exitCode': 143"));
    }
    return new Answer(200, Data.EMPTY.with("task", tasks.get(arn)));
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
