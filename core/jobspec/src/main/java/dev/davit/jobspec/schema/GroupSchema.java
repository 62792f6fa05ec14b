package dev.davit.jobspec.schema;

import static dev.davit.jobspec.schema.Field.block;
import static dev.davit.jobspec.schema.Field.blocks;
import static dev.davit.jobspec.schema.Field.duration;
import static dev.davit.jobspec.schema.Field.flag;
import static dev.davit.jobspec.schema.Field.keyedBlocks;
import static dev.davit.jobspec.schema.Field.label;
import static dev.davit.jobspec.schema.Field.map;
import static dev.davit.jobspec.schema.Field.number;
import static dev.davit.jobspec.schema.Field.text;
import static dev.davit.jobspec.schema.Field.texts;

import dev.davit.jobspec.schema.Field.Syntax;

/** The {@code group} block, and the blocks that only it has. */
public final class GroupSchema {
  private static final Field VOLUMES =
      keyedBlocks(
          "volume",
          "Volumes",
          label("Name"),
          text("type", "Type").oneOf("host", "csi").refused().except("host", ""),
          text("source", "Source").nonEmpty(),
          flag("read_only", "ReadOnly"),
          flag("sticky", "Sticky").refused().except(false),
          text("access_mode", "AccessMode"),
          text("attachment_mode", "AttachmentMode"),
          flag("per_alloc", "PerAlloc"),
          block(
              "mount_options",
              "MountOptions",
              text("fs_type", "FSType"),
              texts("mount_flags", "MountFlags")));

  private static final Shape EPHEMERAL_DISK =
      new Shape(
          number("size", "SizeMB").or(300).atLeast(10),
          flag("sticky", "Sticky").warned(),
          flag("migrate", "Migrate").warned());

  public static final Shape GROUP =
      new Shape(
          label("Name").nonEmpty(),
          number("count", "Count").or(1).atLeast(0),
          map("meta", "Meta").writtenAs(Syntax.EITHER).nullable(),
          blocks("constraint", "Constraints", PlacementSchema.CONSTRAINT),
          blocks("affinity", "Affinities", PlacementSchema.AFFINITY),
          blocks("spread", "Spreads", PlacementSchema.SPREAD),
          block("restart", "RestartPolicy", PolicySchema.RESTART).inherited(),
          block("reschedule", "ReschedulePolicy", PolicySchema.RESCHEDULE).inherited(),
          block("update", "Update", PolicySchema.UPDATE).inherited(),
          block("migrate", "Migrate", PolicySchema.MIGRATE).inherited(),
          block("disconnect", "Disconnect", PolicySchema.DISCONNECT),
          block("scaling", "Scaling", PolicySchema.GROUP_SCALING),
          block("ephemeral_disk", "EphemeralDisk", EPHEMERAL_DISK).implied(),
          VOLUMES.refused(),
          blocks("network", "Networks", ResourceSchema.NETWORK),
          blocks("service", "Services", ServiceSchema.SERVICE).warned(),
          block("consul", "Consul", CredentialSchema.CONSUL).warned(),
          duration("shutdown_delay", "ShutdownDelay").nullable(),
          duration("stop_after_client_disconnect", "StopAfterClientDisconnect").nullable(),
          duration("max_client_disconnect", "MaxClientDisconnect").nullable(),
          flag("prevent_reschedule_on_lost", "PreventRescheduleOnLost").nullable(),
          blocks("hook", "Hooks", TaskSchema.HOOK),
          blocks("task", "Tasks", TaskSchema.TASK),
          // Shorthands of the job file, which move into tasks as it is read.
          block("vault", "", CredentialSchema.VAULT),
          blocks("secret", "", CredentialSchema.SECRET));

  private GroupSchema() {}
}
