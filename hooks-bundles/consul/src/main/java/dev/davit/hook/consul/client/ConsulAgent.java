package dev.davit.hook.consul.client;

import dev.davit.api.data.Data;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What the local Consul says of itself.
 *
 * @param address the one that it gives for a service that has none
 * @param envoyVersions those that it supports, newest first; an old Consul names none
 */
public record ConsulAgent(
    String name,
    String address,
    List<String> envoyVersions,
    int grpcPort,
    boolean grpcUsesTls,
    Map<String, String> attributes) {

  public static final ConsulAgent UNKNOWN = new ConsulAgent("", "", List.of(), 0, false, Map.of());

  static ConsulAgent of(Data self) {
    Data config = self.block("Config");
    Data debug = self.block("DebugConfig");
    long tlsPort = debug.number("GRPCTLSPort");
    long port = tlsPort > 0 ? tlsPort : debug.number("GRPCPort");
    // Before it had a port of its own for that, gRPC was encrypted whenever HTTPS was on.
    boolean tls = tlsPort > 0 || (!debug.has("GRPCTLSPort") && debug.number("HTTPSPort") > 0);
    String version = config.text("Version");
    Map<String, String> attributes = new TreeMap<>();
    attributes.put("consul.version", version);
    attributes.put("consul.revision", config.text("Revision"));
    attributes.put("consul.sku", version.contains("+ent") ? "ent" : "oss");
    attributes.put("consul.datacenter", config.text("Datacenter"));
    attributes.put("consul.partition", config.text("Partition"));
    attributes.put("consul.server", Boolean.toString(config.flag("Server")));
    attributes.put("consul.connect", Boolean.toString(debug.flag("ConnectEnabled")));
    attributes.put("consul.grpc", Long.toString(port));
    attributes.put("unique.consul.name", config.text("NodeName"));
    attributes.values().removeIf(String::isEmpty);
    return new ConsulAgent(
        config.text("NodeName"),
        self.block("Member").text("Addr"),
        self.block("xDS").block("SupportedProxies").texts("envoy"),
        (int) port,
        tls,
        attributes);
  }

  /** Empty if neither the settings nor Consul name one. */
  public Optional<Address> grpcAddress(Settings settings) {
    Address http = settings.address();
    return settings
        .grpcAddress()
        .map(
            given ->
                given.port() == grpcPort && grpcUsesTls
                    ? new Address(given.host(), grpcPort, true)
                    : given)
        .or(
            () ->
                Optional.of(
                        new Address(
                            http.isUnix() ? "127.0.0.1" : http.host(), grpcPort, grpcUsesTls))
                    .filter(_ -> grpcPort > 0));
  }
}
