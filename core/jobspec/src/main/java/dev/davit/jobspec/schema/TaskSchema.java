package dev.davit.jobspec.schema;

import static dev.davit.jobspec.schema.Field.block;
import static dev.davit.jobspec.schema.Field.blocks;
import static dev.davit.jobspec.schema.Field.duration;
import static dev.davit.jobspec.schema.Field.flag;
import static dev.davit.jobspec.schema.Field.label;
import static dev.davit.jobspec.schema.Field.map;
import static dev.davit.jobspec.schema.Field.opaque;
import static dev.davit.jobspec.schema.Field.text;
import static dev.davit.jobspec.schema.Field.texts;
import static java.time.Duration.ofSeconds;

import dev.davit.jobspec.schema.Field.Syntax;

/** The {@code task} block, and the blocks that say how it is run. */
public final class TaskSchema {
  /** Davit's own block. A job file writes the content of its config directly in its body. */
  public static final Shape HOOK = new Shape(label("Name").nonEmpty(), opaque("config", "Config"));

  private static final Shape LIFECYCLE =
      new Shape(
          text("hook", "Hook").required().nonEmpty().oneOf("prestart", "poststart", "poststop"),
          flag("sidecar", "Sidecar"));

  private static final Shape ACTION =
      new Shape(
          label("Name").nonEmpty(),
          text("command", "Command").required().nonEmpty(),
          texts("args", "Args"));

  private static final Shape SCHEDULE =
      new Shape(
          block(
              "cron",
              "Cron",
              text("start", "Start"),
              text("end", "End"),
              text("timezone", "Timezone")));

  public static final Shape TASK =
      new Shape(
          label("Name").nonEmpty(),
          text("driver", "Driver").nonEmpty(),
          opaque("config", "Config").nullable(),
          text("user", "User").refused(),
          map("env", "Env").writtenAs(Syntax.EITHER).nullable(),
          map("meta", "Meta").writtenAs(Syntax.EITHER).nullable(),
          block("lifecycle", "Lifecycle", LIFECYCLE),
          flag("leader", "Leader"),
          text("kill_signal", "KillSignal"),
          duration("kill_timeout", "KillTimeout").or(ofSeconds(5)),
          duration("shutdown_delay", "ShutdownDelay"),
          text("kind", "Kind").warned(),
          blocks("constraint", "Constraints", PlacementSchema.CONSTRAINT),
          blocks("affinity", "Affinities", PlacementSchema.AFFINITY),
          block("resources", "Resources", ResourceSchema.RESOURCES).implied(),
          block("restart", "RestartPolicy", PolicySchema.RESTART).inherited(),
          block("logs", "LogConfig", FileSchema.LOGS).implied().warned(),
          blocks("service", "Services", ServiceSchema.SERVICE).warned(),
          blocks("artifact", "Artifacts", FileSchema.ARTIFACT).refused(),
          blocks("template", "Templates", FileSchema.TEMPLATE).refused(),
          block("dispatch_payload", "DispatchPayload", text("file", "File")).refused(),
          blocks("volume_mount", "VolumeMounts", FileSchema.VOLUME_MOUNT).refused(),
          block("csi_plugin", "CSIPluginConfig", FileSchema.CSI_PLUGIN).refused(),
          block("vault", "Vault", CredentialSchema.VAULT).refused(),
          block("consul", "Consul", CredentialSchema.CONSUL).warned(),
          blocks("secret", "Secrets", CredentialSchema.SECRET).refused(),
          blocks("identity", "Identities", CredentialSchema.IDENTITY)
              .alsoFrom("Identity")
              .refusedWith("env", "file", "filepath"),
          blocks("scaling", "ScalingPolicies", PolicySchema.TASK_SCALING).warned(),
          blocks("action", "Actions", ACTION).warned(),
          block("schedule", "Schedule", SCHEDULE).refused(),
          blocks("hook", "Hooks", HOOK));

  private TaskSchema() {}
}
