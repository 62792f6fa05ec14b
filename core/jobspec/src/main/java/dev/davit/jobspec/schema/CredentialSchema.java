package dev.davit.jobspec.schema;

import static dev.davit.jobspec.schema.Field.duration;
import static dev.davit.jobspec.schema.Field.flag;
import static dev.davit.jobspec.schema.Field.label;
import static dev.davit.jobspec.schema.Field.map;
import static dev.davit.jobspec.schema.Field.opaque;
import static dev.davit.jobspec.schema.Field.text;
import static dev.davit.jobspec.schema.Field.texts;

/** The blocks that give a task tokens and secrets. */
public final class CredentialSchema {
  public static final Shape VAULT =
      new Shape(
          texts("policies", "Policies").warned().advise("Write \"role\"."),
          text("role", "Role"),
          text("namespace", "Namespace"),
          text("cluster", "Cluster").orIfZero("default"),
          flag("env", "Env").or(true).early(),
          flag("disable_file", "DisableFile"),
          text("change_mode", "ChangeMode")
              .or("restart")
              .early()
              .oneOf("noop", "restart", "signal"),
          text("change_signal", "ChangeSignal").or("SIGHUP"),
          flag("allow_token_expiration", "AllowTokenExpiration"));

  public static final Shape IDENTITY =
      new Shape(
          text("name", "Name"),
          texts("aud", "Audience"),
          text("change_mode", "ChangeMode").oneOf("noop", "restart", "signal"),
          text("change_signal", "ChangeSignal"),
          flag("env", "Env"),
          flag("file", "File"),
          text("filepath", "Filepath"),
          text("service_name", "ServiceName"),
          duration("ttl", "TTL"));

  static final Shape CONSUL =
      new Shape(
          text("namespace", "Namespace"),
          text("cluster", "Cluster").orIfZero("default"),
          text("partition", "Partition"));

  static final Shape SECRET =
      new Shape(
          label("Name").nonEmpty(),
          text("provider", "Provider").nonEmpty(),
          text("path", "Path").nonEmpty(),
          opaque("config", "Config"),
          map("env", "Env"));

  private CredentialSchema() {}

  /** Whether an identity of this name is the one that every task has. */
  public static boolean isDefaultIdentity(String name) {
    return name.isEmpty() || name.equals("default");
  }
}
