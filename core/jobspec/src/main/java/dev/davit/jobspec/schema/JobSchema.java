package dev.davit.jobspec.schema;

import static dev.davit.jobspec.schema.Field.block;
import static dev.davit.jobspec.schema.Field.blocks;
import static dev.davit.jobspec.schema.Field.flag;
import static dev.davit.jobspec.schema.Field.label;
import static dev.davit.jobspec.schema.Field.map;
import static dev.davit.jobspec.schema.Field.number;
import static dev.davit.jobspec.schema.Field.text;
import static dev.davit.jobspec.schema.Field.texts;

import dev.davit.api.data.Data;
import dev.davit.jobspec.schema.Field.Syntax;

/** The {@code job} block, and the blocks that only it has. */
public final class JobSchema {
  public static final Shape PERIODIC =
      new Shape(
          flag("enabled", "Enabled").or(true),
          text("cron", "Spec"),
          texts("crons", "Specs"),
          text("spec_type", "SpecType").writtenAs(Syntax.NONE).or("cron"),
          flag("prohibit_overlap", "ProhibitOverlap"),
          text("time_zone", "TimeZone").orIfZero("UTC"));

  private static final Shape PARAMETERIZED =
      new Shape(
          text("payload", "Payload").oneOf("optional", "required", "forbidden"),
          texts("meta_required", "MetaRequired"),
          texts("meta_optional", "MetaOptional"));

  private static final Shape MULTIREGION =
      new Shape(
          block(
                  "strategy",
                  "Strategy",
                  number("max_parallel", "MaxParallel"),
                  text("on_failure", "OnFailure"))
              .implied(),
          blocks(
              "region",
              "Regions",
              label("Name"),
              number("count", "Count").or(1),
              texts("datacenters", "Datacenters"),
              text("node_pool", "NodePool"),
              map("meta", "Meta").or(Data.EMPTY)));

  private static final Shape UI =
      new Shape(
          text("description", "Description"),
          blocks("link", "Links", text("label", "Label"), text("url", "URL")));

  public static final Shape JOB =
      new Shape(
          text("id", "ID").nullable().nonEmpty(),
          text("name", "Name").nullable().nonEmpty(),
          text("region", "Region").or("global"),
          text("namespace", "Namespace").or("default"),
          text("type", "Type")
              .or("service")
              .nonEmpty()
              .oneOf("service", "batch", "system", "sysbatch"),
          number("priority", "Priority").or(50).between(1, 100),
          flag("all_at_once", "AllAtOnce").warned(),
          texts("datacenters", "Datacenters"),
          text("node_pool", "NodePool"),
          map("meta", "Meta").writtenAs(Syntax.EITHER).nullable(),
          blocks("constraint", "Constraints", PlacementSchema.CONSTRAINT),
          blocks("affinity", "Affinities", PlacementSchema.AFFINITY),
          blocks("spread", "Spreads", PlacementSchema.SPREAD),
          block("update", "Update", PolicySchema.UPDATE).inherited(),
          block("migrate", "Migrate", PolicySchema.MIGRATE).inherited(),
          block("reschedule", "Reschedule", PolicySchema.RESCHEDULE).inherited(),
          block("periodic", "Periodic", PERIODIC),
          block("parameterized", "ParameterizedJob", PARAMETERIZED),
          block("multiregion", "Multiregion", MULTIREGION).refused(),
          block("ui", "UI", UI).warned(),
          blocks("group", "TaskGroups", GroupSchema.GROUP).nonEmpty(),
          // Shorthands of the job file, which move into groups and tasks as it is read.
          blocks("task", "", TaskSchema.TASK),
          block("vault", "", CredentialSchema.VAULT),
          blocks("secret", "", CredentialSchema.SECRET));

  private JobSchema() {}
}
