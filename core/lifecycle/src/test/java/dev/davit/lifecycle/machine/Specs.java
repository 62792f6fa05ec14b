package dev.davit.lifecycle.machine;

import dev.davit.api.data.Data;
import dev.davit.api.job.Job;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Assignments for tests. */
public final class Specs {
  private Specs() {}

  public static Data task(String name) {
    return Data.of(
        Map.of(
            "name",
            name,
            "driver",
            "fake",
            "kill_timeout",
            Duration.ofSeconds(5),
            "restart",
            restart(0, "fail")));
  }

  public static Data task(String name, String lifecycle, boolean sidecar) {
    return task(name).with("lifecycle", Map.of("hook", lifecycle, "sidecar", sidecar));
  }

  public static Data restart(int attempts, String mode) {
    return Data.of(
        Map.of(
            "attempts",
            attempts,
            "mode",
            mode,
            "delay",
            Duration.ofSeconds(10),
            "interval",
            Duration.ofMinutes(10)));
  }

  public static Assignment of(String type, Data... tasks) {
    return of(type, Data.EMPTY, List.of(tasks));
  }

  public static Assignment of(String type, Data groupSettings, List<Data> tasks) {
    Data group = groupSettings.with("name", "g").with("task", tasks);
    Job job = new Job(Data.of(Map.of("id", "j", "type", type, "group", List.of(group))));
    return new Assignment(
        "00000000-0000-0000-0000-000000000001",
        "j.g[0]",
        0,
        job,
        0,
        "g",
        List.of(),
        Map.of(),
        List.of(),
        Map.of(),
        Duration.ofSeconds(30),
        groupSettings.has("update") ? "d1" : "",
        false,
        "",
        "",
        groupSettings.has("migrate"));
  }
}
