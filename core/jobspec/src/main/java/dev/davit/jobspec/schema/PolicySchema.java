package dev.davit.jobspec.schema;

import static dev.davit.jobspec.schema.Field.duration;
import static dev.davit.jobspec.schema.Field.flag;
import static dev.davit.jobspec.schema.Field.label;
import static dev.davit.jobspec.schema.Field.number;
import static dev.davit.jobspec.schema.Field.opaque;
import static dev.davit.jobspec.schema.Field.text;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

/** The blocks that say when tasks and allocations are started again, replaced or added. */
public final class PolicySchema {
  /** Its attempts and interval default by the type of job. */
  public static final Shape RESTART =
      new Shape(
          number("attempts", "Attempts").nullable(),
          duration("interval", "Interval").nullable(),
          duration("delay", "Delay").or(ofSeconds(15)),
          text("mode", "Mode").or("fail").nonEmpty().oneOf("fail", "delay"),
          flag("render_templates", "RenderTemplates").or(false).warned());

  /** Its defaults here are for the types of job that have none of their own. */
  public static final Shape RESCHEDULE =
      new Shape(
          number("attempts", "Attempts").or(0),
          duration("interval", "Interval").or(0),
          duration("delay", "Delay").or(0),
          text("delay_function", "DelayFunction").or(""),
          duration("max_delay", "MaxDelay").or(0),
          flag("unlimited", "Unlimited").or(false));

  public static final Shape UPDATE =
      new Shape(
          number("max_parallel", "MaxParallel").or(1).atLeast(0),
          number("canary", "Canary").or(0).atLeast(0),
          duration("stagger", "Stagger").or(ofSeconds(30)).atLeast(1),
          text("health_check", "HealthCheck")
              .or("checks")
              .nonEmpty()
              .oneOf("checks", "task_states", "manual"),
          duration("min_healthy_time", "MinHealthyTime").or(ofSeconds(10)),
          duration("healthy_deadline", "HealthyDeadline").or(ofMinutes(5)).atLeast(1),
          duration("progress_deadline", "ProgressDeadline").or(ofMinutes(10)),
          flag("auto_revert", "AutoRevert").or(false),
          flag("auto_promote", "AutoPromote").or(false));

  public static final Shape MIGRATE =
      new Shape(
          number("max_parallel", "MaxParallel").or(1).atLeast(0),
          text("health_check", "HealthCheck")
              .or("checks")
              .nonEmpty()
              .oneOf("checks", "task_states"),
          duration("min_healthy_time", "MinHealthyTime").or(ofSeconds(10)),
          duration("healthy_deadline", "HealthyDeadline").or(ofMinutes(5)));

  public static final Shape DISCONNECT =
      new Shape(
          duration("lost_after", "LostAfter").nullable(),
          duration("stop_on_client_after", "StopOnClientAfter").nullable(),
          flag("replace", "Replace").or(true),
          text("reconcile", "Reconcile")
              .or("best_score")
              .oneOf("best_score", "keep_original", "keep_replacement", "longest_running"));

  public static final Shape GROUP_SCALING =
      new Shape(
          number("min", "Min").nullable().atLeast(0),
          number("max", "Max").nullable().required().between(0, Long.MAX_VALUE),
          flag("enabled", "Enabled").or(true),
          text("type", "Type").orIfZero("horizontal").early(),
          opaque("policy", "Policy").nullable().warned());

  /** Its label becomes its type. */
  public static final Shape TASK_SCALING =
      new Shape(
          label(""),
          number("min", "Min").nullable().atLeast(0),
          number("max", "Max").nullable().between(0, Long.MAX_VALUE),
          flag("enabled", "Enabled").nullable(),
          text("type", "Type"),
          opaque("policy", "Policy").nullable());

  private PolicySchema() {}
}
