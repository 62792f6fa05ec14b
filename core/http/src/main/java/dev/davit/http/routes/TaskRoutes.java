package dev.davit.http.routes;

import dev.davit.api.Signal;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Usage;
import dev.davit.api.http.ApiException;
import dev.davit.api.http.Reply;
import dev.davit.api.http.Request;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.job.Task;
import dev.davit.http.wire.Shape;
import dev.davit.http.wire.UsageJson;
import dev.davit.lifecycle.LocalAllocation;
import dev.davit.lifecycle.LocalNode;
import dev.davit.lifecycle.RefusedException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Acts on the tasks of an allocation on this node. An empty task name means all of them. */
record TaskRoutes(LocalNode node) {
  List<Route> routes() {
    return List.of(
        Route.put("/v1/client/allocation/{id}/signal", Role.SUBMIT, "Signal tasks", this::signal),
        Route.put(
            "/v1/client/allocation/{id}/restart", Role.SUBMIT, "Restart tasks", this::restart),
        Route.get(
                "/v1/client/allocation/{id}/stats",
                Role.READ,
                "Measure an allocation's tasks",
                this::stats)
            .taking("task"));
  }

  /** The allocation in the call's path, which must have this task if one is named. */
  static LocalAllocation allocation(LocalNode node, Request call, String task) {
    LocalAllocation found =
        node.allocation(call.path("id"))
            .orElseThrow(
                () -> ApiException.notFound("alloc not found on this node: " + call.path("id")));
    List<String> tasks = found.allocation().group().tasks().stream().map(Task::name).toList();
    if (!task.isEmpty() && !tasks.contains(task)) {
      throw ApiException.badRequest(
          "unknown task \"" + task + "\"; the allocation has " + String.join(", ", tasks));
    }
    return found;
  }

  private Reply signal(Request call) throws InterruptedException {
    Data body = call.bodyWith("Task", "Signal");
    String name = body.text("Signal");
    Signal signal =
        Signal.named(name)
            .orElseThrow(() -> ApiException.badRequest("unknown signal \"" + name + "\""));
    String task = body.text("Task");
    try {
      allocation(node, call, task).signal(task, signal);
    } catch (RefusedException e) {
      throw ApiException.conflict(String.valueOf(e.getMessage()));
    }
    return Reply.json(Shape.of("Index", 0));
  }

  private Reply restart(Request call) {
    String task = call.bodyWith("TaskName").text("TaskName");
    try {
      allocation(node, call, task).restart(task);
    } catch (RefusedException e) {
      throw ApiException.conflict(String.valueOf(e.getMessage()));
    }
    return Reply.json(Shape.of("Index", 0));
  }

  private Reply stats(Request call) throws InterruptedException {
    String task = call.text("task", "");
    Map<String, Usage> usage = new TreeMap<>(allocation(node, call, task).usage());
    usage.keySet().removeIf(name -> !task.isEmpty() && !name.equals(task));
    return Reply.json(UsageJson.of(usage, Instant.now()));
  }
}
