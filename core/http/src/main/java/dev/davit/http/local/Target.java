package dev.davit.http.local;

import dev.davit.api.http.ApiException;
import dev.davit.api.http.Request;
import dev.davit.api.job.Task;
import dev.davit.lifecycle.LocalAllocation;
import dev.davit.lifecycle.LocalNode;
import java.util.List;

/** The allocation in a call's path, which is on this node and in a namespace of the caller's. */
record Target(LocalAllocation allocation) {
  static Target of(LocalNode node, Request call) {
    String id = call.path("id");
    LocalAllocation found =
        node.allocation(id)
            .orElseThrow(() -> ApiException.notFound("alloc not found on this node: " + id));
    call.permit(found.allocation().job().namespace());
    return new Target(found);
  }

  List<String> tasks() {
    return allocation.allocation().group().tasks().stream().map(Task::name).toList();
  }

  /** The allocation, which must have this task if one is named. */
  LocalAllocation having(String task) {
    if (!task.isEmpty() && !tasks().contains(task)) {
      throw ApiException.badRequest(
          "unknown task \"" + task + "\"; the allocation has " + String.join(", ", tasks()));
    }
    return allocation;
  }

  /** The task that the call names, which it need not if there is only one. */
  String oneTask(Request call) {
    String task = call.text("task", tasks().size() == 1 ? tasks().getFirst() : "");
    if (!tasks().contains(task)) {
      var _ = having(task);
      throw call.invalid("task", "one of " + String.join(", ", tasks()));
    }
    return task;
  }
}
