package dev.davit.testkit;

import dev.davit.api.Allocation;
import dev.davit.api.AssignedDevice;
import dev.davit.api.AssignedPort;
import dev.davit.api.data.Data;
import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import java.util.List;
import java.util.Map;

/** The only copy of a group that holds one task. */
record FakeAllocation(
    String id,
    Data task,
    Data groupKeys,
    List<AssignedPort> ports,
    List<AssignedDevice> devices,
    String previousId,
    String previousNodeId)
    implements Allocation {
  FakeAllocation(String id, Data task) {
    this(id, task, Data.EMPTY, List.of(), List.of(), "", "");
  }

  @Override
  public String name() {
    return "job.group[0]";
  }

  @Override
  public int index() {
    return 0;
  }

  @Override
  public boolean isCanary() {
    return false;
  }

  @Override
  public Job job() {
    return new Job(
        Data.builder()
            .put("id", "job")
            .put("name", "job")
            .put("namespace", "default")
            .put("type", Job.SERVICE)
            .put("group", List.of(group().data()))
            .build());
  }

  @Override
  public Group group() {
    Data.Builder group =
        Data.of(Map.of("name", "group", "count", 1, "task", List.of(task))).toBuilder();
    groupKeys.keys().forEach(key -> group.put(key, groupKeys.get(key)));
    return new Group(group.build());
  }
}
