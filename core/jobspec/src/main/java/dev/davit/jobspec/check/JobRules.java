package dev.davit.jobspec.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.job.Job;
import dev.davit.jobspec.Jobs;
import dev.davit.jobspec.Schedule;
import dev.davit.jobspec.codec.Node;
import dev.davit.jobspec.cron.CronExpression;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.regex.Pattern;

/** The rules for a job and its groups as wholes. */
final class JobRules {

  private static final int MOST_CRONS = 100;
  private static final int LONGEST_NAME = 512;
  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z0-9_-]{1,128}");

  private JobRules() {}

  static void job(Node job, Report report) {
    name(job, "id", LONGEST_NAME, report);
    if (!job.name().equals(job.text("id"))) {
      name(job, "name", LONGEST_NAME, report);
    }
    report.errorIf(job.text("id").contains(" "), job, "id", "id cannot contain a space.");
    report.errorIf(
        List.of(".", "..").contains(job.text("id")),
        job,
        "id",
        "id becomes part of a URL's path, so it cannot be \".\" or \"..\".");
    plainName(job, "", "namespace", report);
    plainName(job, "", "node_pool", report);
    report.errorIf(
        job.list("datacenters").contains(""),
        job,
        "datacenters",
        "A datacenter's name cannot be empty.");
    FieldRules.uniqueNames(job.blocks("group"), "group", report);
    variables(job, "meta", report);
    allocations(job, report);
    launches(job, report);
  }

  static void group(Node group, Report report) {
    name(group, "name", LONGEST_NAME, report);
    variables(group, "meta", report);
    // Connect gives a gateway its task.
    boolean gateway =
        group.blocks("service").stream()
            .anyMatch(service -> service.block("connect").has("gateway"));
    report.errorIf(!group.has("task") && !gateway, group, "task", "It needs at least one task.");
    FieldRules.uniqueNames(group.blocks("task"), "task", report);
    group.blocks("task").stream()
        .filter(task -> task.flag("leader"))
        .skip(1)
        .forEach(task -> report.error(task, "leader", "Only one task can be the leader."));
  }

  static void name(Node node, String key, int mostBytes, Report report) {
    String name = node.text(key);
    if (name.getBytes(UTF_8).length > mostBytes) {
      report.error(node, key, key + " is longer than the limit of " + mostBytes + " bytes.");
    } else if (name.chars().anyMatch(Character::isISOControl)) {
      report.error(node, key, key + " cannot contain a control character.");
    } else if (!UTF_8.newEncoder().canEncode(name)) {
      report.error(node, key, key + " is not valid Unicode.");
    }
  }

  static void plainName(Node node, String prefix, String key, Report report) {
    if (node.has(key) && !PLAIN_NAME.matcher(node.text(key)).matches()) {
      report.error(node, key, prefix + key + " must be 1 to 128 letters, digits, \"_\" and \"-\".");
    }
  }

  /** Checks a map whose entries become environment variables. */
  static void variables(Node node, String key, Report report) {
    for (String name : node.map(key).keys()) {
      if (name.indexOf('\0') >= 0 || node.map(key).text(name).indexOf('\0') >= 0) {
        report.error(
            node,
            key + "." + name,
            key + " " + Report.quote(name) + " cannot contain a NUL character.");
      } else if (key.equals("env") && (name.isEmpty() || name.contains("="))) {
        report.error(
            node,
            key + "." + name,
            Report.quote(name) + " cannot be the name of an environment variable.");
      }
    }
  }

  private static void allocations(Node job, Report report) {
    long total = 0;
    for (Node group : job.blocks("group")) {
      total += Math.clamp(group.number("count"), 0, Integer.MAX_VALUE);
      if (total > Jobs.MOST_ALLOCATIONS) {
        report.error(
            group,
            "count",
            "The counts of its groups add up to more than the limit of "
                + Jobs.MOST_ALLOCATIONS
                + ".");
        return;
      }
    }
  }

  private static void launches(Node job, Report report) {
    boolean batch = job.text("type").equals(Job.BATCH) || job.text("type").equals(Job.SYSBATCH);
    for (String key : List.of("periodic", "parameterized")) {
      report.errorIf(
          job.has(key) && !batch, job, key, "Only a batch or sysbatch job can be " + key + ".");
    }
    for (Node periodic : job.blocks("periodic")) {
      report.errorIf(
          periodic.flag("enabled") && periodic.has("cron") == periodic.has("crons"),
          periodic,
          "crons",
          "periodic needs either cron or crons.");
      if (periodic.flag("enabled")) {
        schedule(periodic, report);
      }
    }
    for (Node block : job.blocks("parameterized")) {
      boolean overlap =
          !Collections.disjoint(
              new HashSet<>(block.list("meta_required")), block.list("meta_optional"));
      report.errorIf(
          overlap, block, "meta_optional", "A meta key cannot be both required and optional.");
    }
  }

  private static void schedule(Node periodic, Report report) {
    String key = periodic.has("cron") ? "cron" : "crons";
    List<?> expressions =
        periodic.has("cron") ? List.of(periodic.text("cron")) : periodic.list("crons");
    report.errorIf(
        expressions.size() > MOST_CRONS,
        periodic,
        key,
        "periodic can have at most " + MOST_CRONS + " crons.");
    report.errorIf(
        !periodic.text("spec_type").equals("cron"),
        periodic,
        "spec_type",
        "periodic's SpecType must be \"cron\".");
    for (Object expression : expressions.subList(0, Math.min(expressions.size(), MOST_CRONS))) {
      String text = String.valueOf(expression);
      try {
        var _ = CronExpression.parse(text);
      } catch (IllegalArgumentException e) {
        report.error(
            periodic,
            key,
            Report.quote(text) + " is not a cron expression: " + e.getMessage() + ".");
      }
    }
    try {
      var _ = Schedule.zone(periodic.text("time_zone"));
    } catch (IllegalArgumentException _) {
      report.error(
          periodic,
          "time_zone",
          "There is no time zone " + Report.quote(periodic.text("time_zone")) + ".");
    }
  }
}
