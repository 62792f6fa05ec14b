package dev.davit.jobspec.schema;

import static dev.davit.jobspec.schema.Field.block;
import static dev.davit.jobspec.schema.Field.blocks;
import static dev.davit.jobspec.schema.Field.duration;
import static dev.davit.jobspec.schema.Field.flag;
import static dev.davit.jobspec.schema.Field.keyedBlocks;
import static dev.davit.jobspec.schema.Field.label;
import static dev.davit.jobspec.schema.Field.map;
import static dev.davit.jobspec.schema.Field.number;
import static dev.davit.jobspec.schema.Field.opaque;
import static dev.davit.jobspec.schema.Field.text;
import static dev.davit.jobspec.schema.Field.texts;
import static java.time.Duration.ofSeconds;

/** The {@code gateway} block of a Connect service. */
final class GatewaySchema {
  private static final Shape PROXY =
      new Shape(
          duration("connect_timeout", "ConnectTimeout").or(ofSeconds(5)),
          flag("envoy_gateway_bind_tagged_addresses", "EnvoyGatewayBindTaggedAddresses"),
          keyedBlocks(
              "envoy_gateway_bind_addresses",
              "EnvoyGatewayBindAddresses",
              label("Name"),
              text("address", "Address"),
              number("port", "Port")),
          flag("envoy_gateway_no_default_bind", "EnvoyGatewayNoDefaultBind"),
          text("envoy_dns_discovery_type", "EnvoyDNSDiscoveryType"),
          opaque("config", "Config"));

  private static final Shape TLS =
      new Shape(
          flag("enabled", "Enabled"),
          text("tls_min_version", "TLSMinVersion"),
          text("tls_max_version", "TLSMaxVersion"),
          texts("cipher_suites", "CipherSuites"),
          block(
              "sds",
              "SDS",
              text("cluster_name", "ClusterName"),
              text("cert_resource", "CertResource")));

  private static final Shape HEADERS =
      new Shape(map("add", "Add"), map("set", "Set"), texts("remove", "Remove"));

  private static final Shape INGRESS_SERVICE =
      new Shape(
          text("name", "Name"),
          texts("hosts", "Hosts"),
          block("tls", "TLS", TLS),
          block("request_headers", "RequestHeaders", HEADERS),
          block("response_headers", "ResponseHeaders", HEADERS),
          number("max_connections", "MaxConnections").nullable(),
          number("max_pending_requests", "MaxPendingRequests").nullable(),
          number("max_concurrent_requests", "MaxConcurrentRequests").nullable());

  private static final Shape LISTENER =
      new Shape(
          number("port", "Port"),
          text("protocol", "Protocol").orIfZero("tcp"),
          blocks("service", "Services", INGRESS_SERVICE));

  private static final Shape LINKED_SERVICE =
      new Shape(
          text("name", "Name"),
          text("ca_file", "CAFile"),
          text("cert_file", "CertFile"),
          text("key_file", "KeyFile"),
          text("sni", "SNI"));

  static final Shape GATEWAY =
      new Shape(
          block("proxy", "Proxy", PROXY),
          block(
              "ingress",
              "Ingress",
              block("tls", "TLS", TLS),
              blocks("listener", "Listeners", LISTENER)),
          block("terminating", "Terminating", blocks("service", "Services", LINKED_SERVICE)),
          block("mesh", "Mesh"));

  private GatewaySchema() {}
}
