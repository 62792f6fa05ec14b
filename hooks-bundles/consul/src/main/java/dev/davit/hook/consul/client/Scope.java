package dev.davit.hook.consul.client;

import dev.davit.api.data.Data;
import dev.davit.api.job.Group;
import dev.davit.api.job.Task;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A namespace and a partition of Consul Enterprise. Either may be empty. */
public record Scope(String namespace, String partition) {
  public static final Scope NONE = new Scope("", "");

  /** From a job's {@code consul} block. */
  public static Scope of(Data block, Settings settings) {
    String namespace = block.text("namespace");
    return read(block.with("namespace", namespace.isEmpty() ? settings.namespace() : namespace));
  }

  /** That of the task's {@code consul} block, or else of its group's. */
  public static Scope of(Group group, Task task, Settings settings) {
    return of((task.data().has("consul") ? task.data() : group.data()).block("consul"), settings);
  }

  /** Other editions refuse even the name "default", so that is left unsaid. */
  public static Scope read(Data data) {
    UnaryOperator<String> said = key -> data.text(key).equals("default") ? "" : data.text(key);
    return new Scope(said.apply("namespace"), said.apply("partition"));
  }

  public Data data() {
    return Data.of(Map.of("namespace", namespace, "partition", partition));
  }
}
