package dev.davit.jobspec.schema;

import static dev.davit.jobspec.schema.Field.block;
import static dev.davit.jobspec.schema.Field.duration;
import static dev.davit.jobspec.schema.Field.flag;
import static dev.davit.jobspec.schema.Field.map;
import static dev.davit.jobspec.schema.Field.number;
import static dev.davit.jobspec.schema.Field.text;
import static dev.davit.jobspec.schema.Field.texts;
import static java.time.Duration.ofSeconds;

/** The blocks that concern a task's files. */
public final class FileSchema {
  public static final Shape ARTIFACT =
      new Shape(
          text("source", "GetterSource").nonEmpty(),
          text("destination", "RelativeDest").or("local/"),
          text("mode", "GetterMode").or("any").oneOf("any", "file", "dir"),
          map("options", "GetterOptions"),
          map("headers", "GetterHeaders"),
          flag("insecure", "GetterInsecure"),
          flag("chown", "Chown"));

  private static final Shape CHANGE_SCRIPT =
      new Shape(
          text("command", "Command"),
          texts("args", "Args"),
          duration("timeout", "Timeout").or(ofSeconds(5)).early(),
          flag("fail_on_error", "FailOnError"));

  public static final Shape TEMPLATE =
      new Shape(
          text("source", "SourcePath"),
          text("data", "EmbeddedTmpl"),
          text("destination", "DestPath").nonEmpty(),
          text("change_mode", "ChangeMode")
              .or("restart")
              .early()
              .nonEmpty()
              .oneOf("noop", "restart", "signal", "script"),
          text("change_signal", "ChangeSignal").or(""),
          block("change_script", "ChangeScript", CHANGE_SCRIPT),
          flag("once", "Once"),
          duration("splay", "Splay").or(ofSeconds(5)).early(),
          text("perms", "Perms").or("0644").early(),
          number("uid", "Uid").nullable().between(-1, 1L << 32),
          number("gid", "Gid").nullable().between(-1, 1L << 32),
          text("left_delimiter", "LeftDelim").or("{{"),
          text("right_delimiter", "RightDelim").or("}}"),
          flag("env", "Envvars"),
          flag("error_on_missing_key", "ErrMissingKey"),
          duration("vault_grace", "VaultGrace").warned(),
          block(
              "wait",
              "Wait",
              duration("min", "Min").nullable(),
              duration("max", "Max").nullable()));

  static final Shape VOLUME_MOUNT =
      new Shape(
          text("volume", "Volume").nonEmpty(),
          text("destination", "Destination").nonEmpty(),
          flag("read_only", "ReadOnly"),
          text("propagation_mode", "PropagationMode")
              .or("private")
              .oneOf("private", "host-to-task", "bidirectional"),
          text("selinux_label", "SELinuxLabel").oneOf("z", "Z"));

  static final Shape CSI_PLUGIN =
      new Shape(
          text("id", "ID").nonEmpty(),
          text("type", "Type").nonEmpty().oneOf("node", "controller", "monolith"),
          text("mount_dir", "MountDir").orIfZero("/csi"),
          text("stage_publish_base_dir", "StagePublishBaseDir").orIfZero("/local/csi"),
          duration("health_timeout", "HealthTimeout").orIfZero(ofSeconds(30)));

  static final Shape LOGS =
      new Shape(
          number("max_files", "MaxFiles").or(10).atLeast(1),
          number("max_file_size", "MaxFileSizeMB").or(10).atLeast(1),
          flag("disabled", "Disabled").or(false),
          flag("enabled", "Enabled")
              .nullable()
              .warned()
              .except(true)
              .advise("Write disabled = true."));

  private FileSchema() {}
}
