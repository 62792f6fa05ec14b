package dev.davit.hook.consul.connect;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.hook.consul.client.Address;
import dev.davit.hook.consul.client.ConsulAgent;
import dev.davit.hook.consul.client.Fields;
import dev.davit.hook.consul.client.Scope;
import dev.davit.hook.consul.client.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What Envoy needs to fetch the rest of its configuration from Consul.
 *
 * @param grpcSocket the path that the proxy sees
 */
record Bootstrap(
    String proxyId,
    String service,
    Scope scope,
    Address admin,
    String grpcSocket,
    Optional<String> token) {

  private static final String CONSUL = "local_agent";

  /** The keys of a proxy's config that Consul applies to the bootstrap, not afterwards. */
  private static final Pattern OPTION =
      Pattern.compile(
          "envoy_(bootstrap_|dogstatsd_|statsd_|stats_|prometheus_|extra_st|tracing_|ready_|telemetry_|hcp_).*");

  /** For a node without Consul's program, which knows more than this does. */
  Data build(Settings settings, ConsulAgent agent, Data proxyConfig) throws PluginException {
    Optional<String> beyond =
        agent.grpcAddress(settings).filter(Address::tls).isPresent()
            ? Optional.of("gRPC over TLS")
            : proxyConfig.keys().stream().filter(OPTION.asMatchPredicate()).findFirst();
    if (beyond.isPresent()) {
      throw PluginException.fatal(
          "a proxy with %s needs the consul program. Put it on the agent's PATH, or name it in consul { program }"
              .formatted(beyond.get()));
    }
    // Consul serves version 3 of Envoy's API since 1.10. Those that name no version are taken as
    // new.
    boolean v3 = !agent.attributes().getOrDefault("consul.version", "").matches("1\\.\\d\\..*");
    Data source =
        new Fields().put("resource_api_version", v3 ? "V3" : "").build().with("ads", Data.EMPTY);
    return Data.builder()
        .put("admin", Map.of("access_log_path", "/dev/null", "address", adminAddress()))
        .put("node", Map.of("cluster", service, "id", proxyId, "metadata", metadata(agent, v3)))
        .put("static_resources", Map.of("clusters", List.of(cluster(v3))))
        .put(
            "dynamic_resources",
            Map.of("lds_config", source, "cds_config", source, "ads_config", discovery(v3)))
        .build();
  }

  private Data adminAddress() {
    return Data.EMPTY.with(
        "socket_address", Map.of("address", admin.host(), "port_value", admin.port()));
  }

  private Data metadata(ConsulAgent agent, boolean v3) {
    return new Fields()
        .put("namespace", scope.namespace().isEmpty() ? "default" : scope.namespace())
        .put("partition", scope.partition())
        .put("node_name", v3 ? agent.name() : "")
        .build();
  }

  private Data cluster(boolean v3) {
    Data pipe = Data.EMPTY.with("pipe", Map.of("path", grpcSocket));
    Data cluster =
        Data.builder()
            .put("name", CONSUL)
            .put("connect_timeout", "1s")
            .put("type", "STATIC")
            .put("http2_protocol_options", Data.EMPTY)
            .build();
    Object endpoint = Map.of("lb_endpoints", List.of(Map.of("endpoint", Map.of("address", pipe))));
    return v3
        ? cluster.with(
            "load_assignment", Map.of("cluster_name", CONSUL, "endpoints", List.of(endpoint)))
        : cluster.with("hosts", List.of(pipe));
  }

  private Data discovery(boolean v3) {
    Object header = Map.of("key", "x-consul-token", "value", token.orElse(""));
    return new Fields()
        .put("api_type", v3 ? "DELTA_GRPC" : "GRPC")
        .put("transport_api_version", v3 ? "V3" : "")
        .put(
            "grpc_services",
            Map.of(
                "initial_metadata", List.of(header), "envoy_grpc", Map.of("cluster_name", CONSUL)))
        .build();
  }

  /** Shows no token. */
  @Override
  public String toString() {
    return "the bootstrap of " + proxyId;
  }
}
