package dev.davit.http.local;

import dev.davit.api.Signal;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Usage;
import dev.davit.api.http.ApiException;
import dev.davit.api.http.Reply;
import dev.davit.api.http.Request;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.http.wire.Shape;
import dev.davit.http.wire.TimelineJson;
import dev.davit.http.wire.UsageJson;
import dev.davit.lifecycle.LocalAllocation;
import dev.davit.lifecycle.LocalNode;
import dev.davit.lifecycle.RefusedException;
import dev.davit.store.TaskStatus;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Acts on the tasks of an allocation on this node. An empty task name means all of them. */
public record TaskRoutes(LocalNode node) implements RouteProvider {
  @Override
  public List<Route> routes() {
    String path = "/v1/client/allocation/{id}";
    return Stream.of(
            Route.put(path + "/signal", Role.SUBMIT, "Send a signal to tasks", this::signal),
            Route.put(path + "/restart", Role.SUBMIT, "Restart running tasks", this::restart),
            Route.get(
                path + "/calls", Role.READ, "Show what hooks and drivers are doing", this::calls),
            Route.get(path + "/timeline", Role.READ, "Show the timeline as of now", this::timeline),
            Route.get(path + "/stats", Role.READ, "Show what tasks use", this::stats)
                .taking("task"))
        .map(Route::onNodeOfAllocation)
        .toList();
  }

  private Reply signal(Request call) throws RefusedException, InterruptedException {
    Data body = call.bodyWith("Task", "Signal");
    String task = body.text("Task");
    LocalAllocation allocation = Target.of(node, call).having(task);
    String name = body.text("Signal");
    Signal signal =
        Signal.named(name)
            .orElseThrow(() -> ApiException.badRequest("unknown signal \"" + name + "\""));
    allocation.signal(task, signal);
    return Reply.json(Shape.of("Index", 0));
  }

  private Reply restart(Request call) throws RefusedException {
    Data body = call.bodyWith("TaskName", "AllTasks");
    String task = body.text("TaskName");
    LocalAllocation allocation = Target.of(node, call).having(task);
    if (body.flag("AllTasks")) {
      if (!task.isEmpty()) {
        throw ApiException.badRequest("give TaskName or AllTasks, not both");
      }
      requireNoneEnded(allocation);
    }
    allocation.restart(task);
    return Reply.json(Shape.of("Index", 0));
  }

  private static void requireNoneEnded(LocalAllocation allocation) throws RefusedException {
    for (var task : allocation.status().tasks().entrySet()) {
      if (task.getValue().phase() == TaskStatus.Phase.DEAD) {
        throw new RefusedException(
            "task \""
                + task.getKey()
                + "\" has ended, and cannot run again here; stop the allocation to replace it");
      }
    }
  }

  private Reply calls(Request call) {
    return Reply.json(
        Target.of(node, call).allocation().activities().stream().map(TimelineJson::of));
  }

  /** The store hears of a call that has ended only with the task's next event. */
  private Reply timeline(Request call) {
    return Reply.json(
        Shape.ofEach(Target.of(node, call).allocation().status().tasks(), TimelineJson::of));
  }

  private Reply stats(Request call) throws InterruptedException {
    String task = call.text("task", "");
    Map<String, Usage> usage = new TreeMap<>(Target.of(node, call).having(task).usage());
    usage.keySet().removeIf(name -> !task.isEmpty() && !name.equals(task));
    return Reply.json(UsageJson.of(usage, Instant.now()));
  }
}
