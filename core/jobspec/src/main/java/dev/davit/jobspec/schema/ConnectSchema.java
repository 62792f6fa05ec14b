package dev.davit.jobspec.schema;

import static dev.davit.jobspec.schema.Field.block;
import static dev.davit.jobspec.schema.Field.blocks;
import static dev.davit.jobspec.schema.Field.duration;
import static dev.davit.jobspec.schema.Field.flag;
import static dev.davit.jobspec.schema.Field.map;
import static dev.davit.jobspec.schema.Field.number;
import static dev.davit.jobspec.schema.Field.opaque;
import static dev.davit.jobspec.schema.Field.text;
import static dev.davit.jobspec.schema.Field.texts;
import static java.time.Duration.ofSeconds;

/** The {@code connect} block of a service: its sidecar. */
final class ConnectSchema {
  private static final Shape UPSTREAM =
      new Shape(
          text("destination_name", "DestinationName"),
          text("destination_namespace", "DestinationNamespace"),
          text("destination_peer", "DestinationPeer"),
          text("destination_partition", "DestinationPartition"),
          text("destination_type", "DestinationType"),
          text("datacenter", "Datacenter"),
          number("local_bind_port", "LocalBindPort"),
          text("local_bind_address", "LocalBindAddress"),
          text("local_bind_socket_path", "LocalBindSocketPath"),
          text("local_bind_socket_mode", "LocalBindSocketMode"),
          block(
              "mesh_gateway", "MeshGateway", text("mode", "Mode").oneOf("local", "remote", "none")),
          opaque("config", "Config"));

  private static final Shape EXPOSED_PATH =
      new Shape(
          text("path", "Path"),
          text("protocol", "Protocol"),
          number("local_path_port", "LocalPathPort"),
          text("listener_port", "ListenerPort"));

  private static final Shape TRANSPARENT_PROXY =
      new Shape(
          text("uid", "UID"),
          number("outbound_port", "OutboundPort"),
          texts("exclude_inbound_ports", "ExcludeInboundPorts"),
          Field.of(Kind.NUMBERS, "exclude_outbound_ports", "ExcludeOutboundPorts"),
          texts("exclude_outbound_cidrs", "ExcludeOutboundCIDRs"),
          texts("exclude_uids", "ExcludeUIDs"),
          flag("no_dns", "NoDNS"));

  private static final Shape PROXY =
      new Shape(
          text("local_service_address", "LocalServiceAddress"),
          number("local_service_port", "LocalServicePort"),
          blocks("upstreams", "Upstreams", UPSTREAM),
          block("expose", "Expose", blocks("path", "Paths", EXPOSED_PATH).alsoFrom("Path"))
              .alsoFrom("ExposeConfig"),
          block("transparent_proxy", "TransparentProxy", TRANSPARENT_PROXY).refused(),
          opaque("config", "Config"));

  private static final Shape SIDECAR_SERVICE =
      new Shape(
          text("port", "Port"),
          texts("tags", "Tags"),
          map("meta", "Meta"),
          flag("disable_default_tcp_check", "DisableDefaultTCPCheck"),
          block("proxy", "Proxy", PROXY));

  private static final Shape SIDECAR_TASK =
      new Shape(
          text("name", "Name"),
          text("driver", "Driver"),
          text("user", "User"),
          opaque("config", "Config"),
          map("env", "Env"),
          map("meta", "Meta"),
          block("resources", "Resources", ResourceSchema.RESOURCES).implied(),
          block("logs", "LogConfig", FileSchema.LOGS).implied(),
          text("kill_signal", "KillSignal"),
          duration("kill_timeout", "KillTimeout").or(ofSeconds(5)),
          duration("shutdown_delay", "ShutdownDelay"),
          blocks("volume_mount", "VolumeMounts", FileSchema.VOLUME_MOUNT),
          blocks("identity", "Identities", CredentialSchema.IDENTITY));

  static final Shape CONNECT =
      new Shape(
          flag("native", "Native"),
          block("sidecar_service", "SidecarService", SIDECAR_SERVICE),
          block("sidecar_task", "SidecarTask", SIDECAR_TASK),
          block("gateway", "Gateway", GatewaySchema.GATEWAY)
              .refused()
              .advise("Ingress, terminating and mesh gateways are not supported."));

  private ConnectSchema() {}
}
