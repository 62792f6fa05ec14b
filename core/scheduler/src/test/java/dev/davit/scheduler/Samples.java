package dev.davit.scheduler;

import dev.davit.api.data.Data;
import dev.davit.api.job.Job;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationStatus;
import dev.davit.store.JobKey;
import dev.davit.store.NodeRecord;
import dev.davit.store.NodeRecord.Amounts;
import dev.davit.store.NodeRecord.PluginStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Jobs and nodes for tests. */
public final class Samples {
  private Samples() {}

  /** A map from alternating keys and values. */
  public static Data data(Object... pairs) {
    Data.Builder data = Data.builder();
    for (int i = 0; i < pairs.length; i += 2) {
      data.put((String) pairs[i], pairs[i + 1]);
    }
    return data.build();
  }

  public static JobKey key(String id) {
    return new JobKey("default", id);
  }

  public static Job job(String id, String type, Data... groups) {
    return new Job(data("id", id, "namespace", "default", "type", type, "group", List.of(groups)));
  }

  public static Job service(String id, Data... groups) {
    return job(id, Job.SERVICE, groups);
  }

  public static Job with(Job job, String key, Object value) {
    return new Job(job.data().with(key, value));
  }

  public static Data group(String name, int count, int memory) {
    return data("name", name, "count", count, "task", List.of(task("t", "memory", memory)));
  }

  public static Data task(String name, Object... resources) {
    return data("name", name, "driver", "raw_exec", "resources", data(resources));
  }

  public static Data network(Data... ports) {
    return data("port", List.of(ports));
  }

  public static Data constraint(String attribute, String operator, String value) {
    return data("attribute", attribute, "operator", operator, "value", value);
  }

  public static Data retryingAfter(Duration delay) {
    return data("unlimited", true, "delay", delay, "delay_function", "constant");
  }

  /** For tasks it has 4 cores, 3900 MHz, 1000 MB of memory and of disk, and 9 dynamic ports. */
  public static NodeRecord node(String name, String rack) {
    return node(name, rack, new PluginStatus(false, true, ""));
  }

  /** With a hook that may offer devices and volumes. */
  public static NodeRecord node(String name, String rack, PluginStatus hook) {
    return new NodeRecord(
        name,
        name,
        "eu-west-1",
        "default",
        "",
        "127.0.0.1",
        Map.of("kernel.name", "linux"),
        Map.of("rack", rack),
        new Amounts(4000, 1100, 1100),
        new Amounts(100, 100, 100),
        4,
        new NodeRecord.Ports(20000, 20009, Set.of(22, 20005)),
        Map.of(
            "raw_exec", new PluginStatus(true, true, ""),
            "docker", new PluginStatus(true, false, "start Docker"),
            "logs", hook));
  }

  public static AllocationStatus status(
      AllocationRecord allocation, AllocationStatus.Phase phase, Instant time) {
    return new AllocationStatus(allocation.id(), phase, "", Map.of(), time);
  }

  /**
   * An update strategy of one at a time, with ten minutes to make progress, unless told otherwise.
   */
  public static Data update(Object... pairs) {
    Data.Builder update =
        data("max_parallel", 1, "progress_deadline", Duration.ofMinutes(10)).toBuilder();
    Data more = data(pairs);
    more.keys().forEach(key -> update.put(key, more.get(key)));
    return update.build();
  }
}
