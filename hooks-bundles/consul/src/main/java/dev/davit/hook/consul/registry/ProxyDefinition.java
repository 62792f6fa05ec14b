package dev.davit.hook.consul.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.AssignedPort;
import dev.davit.api.data.Data;
import dev.davit.api.services.Check;
import dev.davit.api.services.Registration;
import dev.davit.api.services.Service;
import dev.davit.hook.consul.client.Address;
import dev.davit.hook.consul.client.ConsulAgent;
import dev.davit.hook.consul.client.Fields;
import dev.davit.hook.consul.client.Names;
import dev.davit.hook.consul.connect.Sidecars;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The service that stands for a sidecar's proxy in Consul. */
record ProxyDefinition(Names names, Registration registration, Service service) {
  private static final String LOOPBACK = "127.0.0.1";

  Data build(ConsulAgent agent) {
    Data sidecar = service.block().block("connect").block("sidecar_service");
    String label = sidecar.text("port");
    AssignedPort port = port(label.isEmpty() ? Sidecars.nameFor(service.name()) : label);
    return new Fields()
        .put("ID", names.ofProxy(service))
        .put("Name", service.name() + "-sidecar-proxy")
        .put("Kind", "connect-proxy")
        .put("Tags", sidecar.has("tags") ? sidecar.texts("tags") : service.tags())
        .put(
            "Meta",
            Definitions.meta((sidecar.has("meta") ? sidecar : service.block()).block("meta")))
        // Consul's built-in proxy binds to this, which it cannot do inside the allocation's
        // network.
        .put("Address", port.address().equals(agent.address()) ? "" : port.address())
        .put("Port", port.port())
        .put("Proxy", proxy(sidecar.block("proxy"), port))
        .put("Checks", checks(port))
        .build();
  }

  private List<Data> checks(AssignedPort port) {
    String id = names.ofProxy(service);
    Data alias =
        new Fields()
            .put("CheckID", "service:" + id + ":1")
            .put("Name", "Connect Sidecar Aliasing " + names.of(service))
            .put("AliasService", names.of(service))
            .build();
    List<Data> checks = new ArrayList<>(List.of(alias));
    for (Check listening : addedChecks(service)) {
      checks.add(
          new Fields()
              .put("CheckID", names.ofCheck(listening.id()))
              .put("Name", listening.name())
              .put("TCP", new Address(port.address(), port.port(), false).toString())
              .put("Interval", "3s")
              .build());
    }
    return checks;
  }

  /** The check that a service's proxy listens. Its other one only mirrors the service's own. */
  static List<Check> addedChecks(Service service) {
    Data connect = service.block().block("connect");
    if (!connect.has("sidecar_service")
        || connect.block("sidecar_service").flag("disable_default_tcp_check")) {
      return List.of();
    }
    String id = UUID.nameUUIDFromBytes(service.id().getBytes(UTF_8)).toString().replace("-", "");
    Data block = Data.of(Map.of("name", "Connect Sidecar Listening", "type", Check.TCP));
    return List.of(Check.of(id, block, "", 0));
  }

  private Data proxy(Data block, AssignedPort port) {
    Data.Builder config = Data.builder().put("bind_address", "0.0.0.0").put("bind_port", port.to());
    block.block("config").keys().forEach(key -> config.put(key, block.block("config").get(key)));
    List<Data> paths = block.block("expose").blocks("path").stream().map(this::exposed).toList();
    return new Fields()
        .put("DestinationServiceName", service.name())
        .put("DestinationServiceID", names.of(service))
        .put("LocalServiceAddress", LOOPBACK)
        .copy("LocalServiceAddress", block, "local_service_address")
        .put("LocalServicePort", portInside())
        .copy("LocalServicePort", block, "local_service_port")
        .put("Config", config.build())
        .put(
            "Upstreams", block.blocks("upstreams").stream().map(ProxyDefinition::upstream).toList())
        .put("Expose", new Fields().put("Paths", paths).build())
        .build();
  }

  /** The proxy shares the task's network, where a mapped port has another number. */
  private int portInside() {
    return findPort(service.block().text("port")).map(AssignedPort::to).orElse(service.port());
  }

  private Data exposed(Data path) {
    return new Fields()
        .copy("Path", path, "path")
        .copy("Protocol", path, "protocol")
        .copy("LocalPathPort", path, "local_path_port")
        .put("ListenerPort", port(path.text("listener_port")).to())
        .build();
  }

  private static Data upstream(Data block) {
    return new Fields()
        .copy("DestinationName", block, "destination_name")
        .copy("DestinationNamespace", block, "destination_namespace")
        .copy("DestinationPartition", block, "destination_partition")
        .copy("DestinationPeer", block, "destination_peer")
        .copy("DestinationType", block, "destination_type")
        .copy("Datacenter", block, "datacenter")
        .copy("LocalBindAddress", block, "local_bind_address")
        .copy("LocalBindPort", block, "local_bind_port")
        .copy("LocalBindSocketPath", block, "local_bind_socket_path")
        .copy("LocalBindSocketMode", block, "local_bind_socket_mode")
        .put("MeshGateway", new Fields().copy("Mode", block.block("mesh_gateway"), "mode").build())
        .copy("Config", block, "config")
        .build();
  }

  private Optional<AssignedPort> findPort(String label) {
    return registration.ports().stream().filter(port -> port.name().equals(label)).findFirst();
  }

  private AssignedPort port(String label) {
    return findPort(label)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "the sidecar of %s needs the port \"%s\", which the allocation lacks"
                        .formatted(service.name(), label)));
  }
}
