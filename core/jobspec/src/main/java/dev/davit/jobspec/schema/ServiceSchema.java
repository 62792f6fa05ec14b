package dev.davit.jobspec.schema;

import static dev.davit.jobspec.schema.Field.block;
import static dev.davit.jobspec.schema.Field.blocks;
import static dev.davit.jobspec.schema.Field.duration;
import static dev.davit.jobspec.schema.Field.flag;
import static dev.davit.jobspec.schema.Field.map;
import static dev.davit.jobspec.schema.Field.number;
import static dev.davit.jobspec.schema.Field.text;
import static dev.davit.jobspec.schema.Field.texts;
import static java.time.Duration.ofSeconds;

/** The {@code service} block and its checks. */
public final class ServiceSchema {
  private static final Shape CHECK_RESTART =
      new Shape(
          number("limit", "Limit").atLeast(0),
          duration("grace", "Grace").nullable(),
          flag("ignore_warnings", "IgnoreWarnings"));

  private static final Shape CHECK =
      new Shape(
          text("name", "Name"),
          text("type", "Type").nonEmpty(),
          duration("interval", "Interval").nonEmpty().atLeast(ofSeconds(1).toNanos()),
          duration("timeout", "Timeout").nonEmpty().atLeast(ofSeconds(1).toNanos()),
          text("port", "PortLabel"),
          text("address_mode", "AddressMode").oneOf("host", "driver", "alloc", "alloc_ipv6"),
          text("advertise", "Advertise"),
          flag("expose", "Expose"),
          text("command", "Command"),
          texts("args", "Args"),
          text("task", "TaskName"),
          text("protocol", "Protocol"),
          text("method", "Method"),
          text("path", "Path"),
          Field.of(Kind.TEXTS_MAP, "header", "Header").nullable(),
          text("body", "Body"),
          text("tls_server_name", "TLSServerName"),
          flag("tls_skip_verify", "TLSSkipVerify"),
          text("grpc_service", "GRPCService"),
          flag("grpc_use_tls", "GRPCUseTLS"),
          text("initial_status", "InitialStatus").oneOf("passing", "warning", "critical"),
          text("notes", "Notes"),
          number("success_before_passing", "SuccessBeforePassing"),
          number("failures_before_critical", "FailuresBeforeCritical"),
          number("failures_before_warning", "FailuresBeforeWarning"),
          onUpdate(),
          block("check_restart", "CheckRestart", CHECK_RESTART));

  public static final Shape SERVICE =
      new Shape(
          text("name", "Name"),
          text("provider", "Provider").orIfZero("consul").oneOf("consul", "nomad"),
          text("cluster", "Cluster").orIfZero("default"),
          text("kind", "Kind"),
          text("port", "PortLabel"),
          text("address", "Address"),
          text("address_mode", "AddressMode")
              .orIfZero("auto")
              .oneOf("auto", "host", "driver", "alloc", "alloc_ipv6"),
          text("task", "TaskName"),
          texts("tags", "Tags"),
          texts("canary_tags", "CanaryTags"),
          flag("enable_tag_override", "EnableTagOverride"),
          map("meta", "Meta"),
          map("canary_meta", "CanaryMeta"),
          map("tagged_addresses", "TaggedAddresses"),
          onUpdate().orIfZero("require_healthy"),
          block(
              "weights",
              "Weights",
              number("passing", "Passing").orIfZero(1),
              number("warning", "Warning").orIfZero(1)),
          block("identity", "Identity", CredentialSchema.IDENTITY),
          blocks("check", "Checks", CHECK),
          block("check_restart", "CheckRestart", CHECK_RESTART),
          block("connect", "Connect", ConnectSchema.CONNECT).refused());

  private ServiceSchema() {}

  private static Field onUpdate() {
    return text("on_update", "OnUpdate").oneOf("require_healthy", "ignore_warnings", "ignore");
  }
}
