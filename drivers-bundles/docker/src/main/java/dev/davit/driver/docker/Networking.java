package dev.davit.driver.docker;

import dev.davit.api.AssignedPort;
import dev.davit.api.data.Data;
import dev.davit.api.driver.GroupNetwork;
import dev.davit.api.driver.Launch;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A container's network: one of the engine's, with published ports, or its group's. */
final class Networking {
  private static final List<String> OWN_NETWORK_KEYS =
      List.of("hostname", "mac_address", "ipv4_address", "ipv6_address");

  private final Launch launch;
  private final Data config;
  private final Settings settings;
  private final GroupNetwork group;

  /** A {@code network_mode} takes the task out of its group's network, as in Nomad. */
  private final boolean joinsGroup;

  Networking(Launch launch, Settings settings) {
    this.launch = launch;
    this.config = launch.config();
    this.settings = settings;
    this.group = launch.shared(GroupNetwork.KEY).orElse(GroupNetwork.HOST);
    this.joinsGroup = group.namespace().isPresent() && config.text("network_mode").isEmpty();
  }

  void apply(Data.Builder body, Data.Builder host, int apiVersion) {
    Map<AssignedPort, Integer> ports = ports();
    if (joinsGroup) {
      host.put("NetworkMode", "container:" + holder());
      return;
    }
    String mode = config.text("network_mode");
    boolean ofHost = mode.equals("host");
    boolean ofOther = mode.startsWith("container:");
    if (ofHost && !settings.allowsHostNetwork()) {
      throw Settings.refusal("network_mode \"host\"", "allow_host_network = true");
    } else if (ofOther && !settings.allowsPrivileged()) {
      throw Settings.refusal("network_mode \"" + mode + "\"", "allow_privileged = true");
    }
    host.put("NetworkMode", mode.isEmpty() ? "default" : mode)
        .put("ExtraHosts", config.get("extra_hosts"))
        .put("Dns", dnsServers())
        .put("DnsSearch", config.get("dns_search_domains"))
        .put("DnsOptions", config.get("dns_options"));
    body.put("Hostname", config.text("hostname"));
    if (!ofHost && !ofOther) {
      publish(ports, body, host);
      attach(mode.isEmpty() ? "default" : mode, body, apiVersion);
    }
  }

  private String holder() {
    for (String key : OWN_NETWORK_KEYS) {
      if (!config.text(key).isEmpty()) {
        throw new IllegalArgumentException(
            key
                + " cannot be set for a task that shares its group's network"
                + (key.equals("hostname") ? "; set it in the group's network block" : ""));
      }
    }
    return group
        .container()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "no container holds the group's network, so Docker cannot join it"));
  }

  private static void publish(
      Map<AssignedPort, Integer> ports, Data.Builder body, Data.Builder host) {
    Map<String, Data> exposed = new TreeMap<>();
    Map<String, List<Map<String, String>>> bindings = new TreeMap<>();
    ports.forEach(
        (port, inside) -> {
          for (String protocol : List.of("/tcp", "/udp")) {
            exposed.put(inside + protocol, Data.EMPTY);
            bindings
                .computeIfAbsent(inside + protocol, _ -> new ArrayList<>())
                .add(Map.of("HostIp", port.address(), "HostPort", Integer.toString(port.port())));
          }
        });
    body.put("ExposedPorts", exposed);
    host.put("PortBindings", bindings);
  }

  private void attach(String network, Data.Builder body, int apiVersion) {
    Data addresses =
        Data.builder()
            .put("IPv4Address", unlessEmpty("ipv4_address"))
            .put("IPv6Address", unlessEmpty("ipv6_address"))
            .build();
    Data.Builder endpoint =
        Data.builder()
            .put("Aliases", config.get("network_aliases"))
            .put("IPAMConfig", addresses.isEmpty() ? null : addresses);
    (apiVersion < 44 ? body : endpoint).put("MacAddress", unlessEmpty("mac_address"));
    if (!endpoint.build().isEmpty()) {
      body.put("NetworkingConfig", Map.of("EndpointsConfig", Map.of(network, endpoint.build())));
    }
  }

  private @Nullable String unlessEmpty(String key) {
    return config.text(key).isEmpty() ? null : config.text(key);
  }

  /** Those that the task names or asked for itself, each with its number inside. */
  private Map<AssignedPort, Integer> ports() {
    Map<String, AssignedPort> visible = new HashMap<>();
    Map<AssignedPort, Integer> ports = new LinkedHashMap<>();
    for (AssignedPort port : launch.allocation().ports()) {
      if (port.task().isEmpty()) {
        visible.putIfAbsent(port.name(), port);
      } else if (port.task().get().equals(launch.task().name())) {
        visible.put(port.name(), port);
        ports.put(port, port.to());
      }
    }
    boolean ownsPorts = !ports.isEmpty();
    for (String label : config.texts("ports")) {
      AssignedPort port = named(visible, "ports", label);
      ports.put(port, port.to());
    }
    Data mapped = config.block("port_map");
    for (String label : mapped.keys()) {
      // Nomad lets a task with ports of its own map a label that does not exist.
      if (visible.containsKey(label) || !ownsPorts) {
        ports.put(named(visible, "port_map", label), Math.clamp(mapped.number(label), -1, 65536));
      }
    }
    if (ports.values().stream().anyMatch(inside -> inside < 1 || inside > 65535)) {
      throw new IllegalArgumentException("a port in port_map must be from 1 to 65535");
    }
    return ports;
  }

  private static AssignedPort named(Map<String, AssignedPort> ports, String key, String label) {
    AssignedPort port = ports.get(label);
    if (port == null) {
      throw new IllegalArgumentException(
          "%s names \"%s\", but the group's network block has no such port".formatted(key, label));
    }
    return port;
  }

  Data innerPorts() {
    Data.Builder byLabel = Data.builder();
    ports().forEach((port, inside) -> byLabel.put(port.name(), inside));
    return byLabel.build();
  }

  /** Only the driver knows on which port a task with a {@code port_map} is to listen. */
  Map<String, String> variables() {
    Map<String, String> variables = new HashMap<>();
    Data mapped = config.block("port_map");
    for (String label : mapped.keys()) {
      variables.put(
          "NOMAD_PORT_" + label.replaceAll("[^\\w.]", "_"), Long.toString(mapped.number(label)));
    }
    return variables;
  }

  private List<String> dnsServers() {
    List<String> servers = config.texts("dns_servers");
    for (String server : servers) {
      try {
        var _ = InetAddress.ofLiteral(server);
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "dns_servers has \"" + server + "\", which is no IP address", e);
      }
    }
    return servers;
  }

  /** The host's files that the container sees in {@code /etc}, by their path there. */
  Map<String, Path> files(Function<String, Path> ownFile) throws IOException {
    Map<String, Path> files = new TreeMap<>();
    if (joinsGroup) {
      group.hosts().ifPresent(file -> files.put("/etc/hosts", file));
    }
    if (joinsGroup || (groupSetsDns() && !setsDns())) {
      group.resolvConf().ifPresent(file -> files.put("/etc/resolv.conf", file));
    }
    for (String suffix : ownFiles().keySet()) {
      files.put(
          suffix.equals(AttemptRecord.HOSTS) ? "/etc/hosts" : "/etc/resolv.conf",
          ownFile.apply(suffix));
    }
    return files;
  }

  private boolean groupSetsDns() {
    return launch.allocation().group().networks().stream().anyMatch(each -> each.data().has("dns"));
  }

  private boolean setsDns() {
    return Stream.of("dns_servers", "dns_search_domains", "dns_options")
        .anyMatch(key -> !config.texts(key).isEmpty());
  }

  /** The engine refuses hosts and DNS for a container that joins another, so these are written. */
  Map<String, String> ownFiles() throws IOException {
    Map<String, String> files = new TreeMap<>();
    if (joinsGroup && !config.texts("extra_hosts").isEmpty()) {
      files.put(AttemptRecord.HOSTS, hosts());
    }
    if (joinsGroup && setsDns()) {
      files.put(AttemptRecord.RESOLV_CONF, resolvConf());
    }
    return files;
  }

  private String hosts() throws IOException {
    List<String> lines = linesOf(group.hosts());
    if (lines.isEmpty()) {
      lines.addAll(List.of("127.0.0.1 localhost", "::1 localhost"));
    }
    for (String entry : config.texts("extra_hosts")) {
      String[] parts = entry.split("[:=]", 2);
      if (parts.length < 2 || !parts[0].matches("\\S+") || !parts[1].matches("[\\p{XDigit}.:]+")) {
        throw new IllegalArgumentException(
            "extra_hosts has \"" + entry + "\", but in a group's network it takes only NAME:IP");
      }
      lines.add(parts[1] + " " + parts[0]);
    }
    return String.join("\n", lines) + "\n";
  }

  private String resolvConf() throws IOException {
    List<String> lines = linesOf(group.resolvConf());
    replace(lines, "nameserver", dnsServers());
    replace(lines, "search", asOneLine("dns_search_domains"));
    replace(lines, "options", asOneLine("dns_options"));
    return String.join("\n", lines) + "\n";
  }

  private List<String> asOneLine(String key) {
    List<String> words = config.texts(key);
    return words.isEmpty() ? words : List.of(String.join(" ", words).replaceAll("\\s", " "));
  }

  private static void replace(List<String> lines, String keyword, List<String> values) {
    if (!values.isEmpty()) {
      lines.removeIf(line -> line.startsWith(keyword));
      values.forEach(value -> lines.add(keyword + " " + value));
    }
  }

  private static List<String> linesOf(Optional<Path> file) throws IOException {
    return new ArrayList<>(file.isPresent() ? Files.readAllLines(file.get()) : List.of());
  }
}
