package dev.davit.jobspec.codec;

import dev.davit.api.data.Data;
import dev.davit.api.job.Job;
import dev.davit.jobspec.schema.Field;
import dev.davit.jobspec.schema.FileSchema;
import dev.davit.jobspec.schema.ResourceSchema;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Completes a job: first what depends on other fields, then the schema's plain defaults. */
public final class Defaults {
  private static final Map<String, Object> SERVICE_RESTART =
      Map.of("attempts", 2L, "interval", Duration.ofMinutes(30).toNanos());
  private static final Map<String, Object> BATCH_RESTART =
      Map.of("attempts", 3L, "interval", Duration.ofDays(1).toNanos());
  private static final Map<String, Object> SERVICE_RESCHEDULE =
      Map.of(
          "unlimited",
          true,
          "delay",
          Duration.ofSeconds(30).toNanos(),
          "delay_function",
          "exponential",
          "max_delay",
          Duration.ofHours(1).toNanos());
  private static final Map<String, Object> BATCH_RESCHEDULE =
      Map.of(
          "attempts",
          1L,
          "interval",
          Duration.ofDays(1).toNanos(),
          "delay",
          Duration.ofSeconds(5).toNanos(),
          "delay_function",
          "constant");
  private static final List<String> CHECK_THRESHOLDS =
      List.of("success_before_passing", "failures_before_critical", "failures_before_warning");

  private static final int LONGEST_NAME_PART = 512;

  private Defaults() {}

  /** What Nomad's API calls canonicalizing. */
  public static void canonicalize(Node job) {
    job.putIfAbsent("name", job.text("id"));
    job.putIfAbsent("type", Job.SERVICE);
    String type = job.text("type");
    if (isLongRunning(type)) {
      job.ensure("update");
    }
    job.blocks("group").forEach(group -> group(job, group, type));
    for (Field field : job.shape().fields()) {
      // These two only hand their attributes to the groups, and so stay as written.
      if (!field.name().equals("migrate") && !field.name().equals("reschedule")) {
        fill(job, field);
      }
    }
  }

  /** What a canonical job gains when it is submitted. */
  public static void settle(Node job) {
    replaceZero(job, "region", "global");
    replaceZero(job, "namespace", "default");
    replaceZero(job, "node_pool", "default");
    replaceZero(job, "priority", 50L);
    replaceZero(job, "datacenters", List.of("*"));
    job.blocks("parameterized").forEach(block -> replaceZero(block, "payload", "optional"));
    for (Node group : job.blocks("group")) {
      group.blocks("service").forEach(service -> expandName(service, job, group, "group"));
      for (Node task : group.blocks("task")) {
        String signal = task.text("kill_signal").toUpperCase(Locale.ROOT);
        task.put(
            "kill_signal", signal.isEmpty() || signal.startsWith("SIG") ? signal : "SIG" + signal);
        task.blocks("service").forEach(service -> expandName(service, job, group, task.name()));
      }
    }
  }

  private static void expandName(Node service, Node job, Node group, String task) {
    // A name of this length is refused anyway, and could grow beyond reason.
    if (service.name().length() <= LONGEST_NAME_PART && task.length() <= LONGEST_NAME_PART) {
      service.put(
          "name",
          service
              .name()
              .replace("${BASE}", "${JOB}-${TASKGROUP}-${TASK}")
              .replace("${JOB}", namePart(job))
              .replace("${TASKGROUP}", namePart(group))
              .replace("${TASK}", task));
    }
  }

  private static void group(Node job, Node group, String type) {
    for (Node scaling : group.blocks("scaling")) {
      group.putIfAbsent("count", scaling.has("min") ? scaling.number("min") : 1L);
      scaling.putIfAbsent("min", group.number("count"));
    }
    for (String policy : List.of("update", "migrate", "reschedule")) {
      inherit(group, job, policy);
    }
    if (type.equals(Job.SERVICE)) {
      group.ensure("migrate");
      SERVICE_RESCHEDULE.forEach(group.ensure("reschedule")::putIfAbsent);
    } else if (type.equals(Job.BATCH)) {
      BATCH_RESCHEDULE.forEach(group.ensure("reschedule")::putIfAbsent);
    } else if (!type.equals(Job.SYSTEM) && !type.equals(Job.SYSBATCH)) {
      group.ensure("reschedule");
    }
    (isLongRunning(type) ? SERVICE_RESTART : BATCH_RESTART)
        .forEach(group.ensure("restart")::putIfAbsent);
    String prefix = namePart(job) + "-" + namePart(group);
    group.blocks("service").forEach(service -> service(service, prefix));
    for (Node task : group.blocks("task")) {
      inherit(task, group, "restart");
      task.blocks("service").forEach(service -> service(service, prefix + "-" + namePart(task)));
    }
  }

  /** A name is not validated yet, and every nameless service would copy it whole. */
  private static String namePart(Node node) {
    return node.name().substring(0, Math.min(node.name().length(), LONGEST_NAME_PART));
  }

  private static void service(Node service, String defaultName) {
    for (Node weights : service.blocks("weights")) {
      List.of("passing", "warning")
          .forEach(key -> weights.put(key, Math.max(1, weights.number(key))));
    }
    service.putIfAbsent("name", defaultName);
    fill(service, service.shape().field("on_update"));
    for (Node check : service.blocks("check")) {
      check.putIfAbsent("on_update", service.text("on_update"));
      inherit(check, service, "check_restart");
      check
          .blocks("check_restart")
          .forEach(restart -> restart.putIfAbsent("grace", Duration.ofSeconds(1).toNanos()));
      CHECK_THRESHOLDS.forEach(key -> check.put(key, Math.max(0, check.number(key))));
    }
  }

  private static void fill(Node node) {
    if (node.shape().equals(ResourceSchema.RESOURCES) && node.has("cores")) {
      node.putIfAbsent("cpu", 0L);
    } else if (node.shape().equals(FileSchema.ARTIFACT) && node.text("mode").equals("file")) {
      String source = node.text("source").replaceFirst("(?<!/)/++$", "");
      String file = source.substring(source.lastIndexOf('/') + 1);
      node.putIfAbsent("destination", file.isEmpty() ? "local" : "local/" + file);
    } else if (node.shape().equals(FileSchema.TEMPLATE)) {
      node.putIfAbsent("change_signal", node.text("change_mode").equals("signal") ? "SIGHUP" : "");
      node.put("change_signal", node.text("change_signal").toUpperCase(Locale.ROOT));
    }
    for (Field field : node.shape().fields()) {
      fill(node, field);
    }
  }

  private static void fill(Node node, Field field) {
    String key = field.name();
    Object fallback = field.fallback();
    if (field.isImplied()) {
      node.ensure(key);
    } else if (fallback != null) {
      node.putIfAbsent(key, fallback);
    } else if (!field.keepsZero() && Data.EMPTY.equals(node.get(key))) {
      node.remove(key);
    }
    node.blocks(key).forEach(Defaults::fill);
  }

  private static void inherit(Node heir, Node parent, String block) {
    if (parent.has(block)) {
      Node from = parent.block(block);
      if (!heir.has(block)) {
        heir.edit(block).add(new Node(from.shape(), from.range()));
      }
      heir.block(block).inherit(from);
    }
  }

  private static void replaceZero(Node node, String key, Object value) {
    Object present = node.get(key);
    if (present == null || Node.isZero(present)) {
      node.put(key, value);
    }
  }

  private static boolean isLongRunning(String type) {
    return type.equals(Job.SERVICE) || type.equals(Job.SYSTEM);
  }
}
