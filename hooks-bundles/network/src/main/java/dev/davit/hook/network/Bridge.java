package dev.davit.hook.network;

import dev.davit.api.data.Data;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The network of bridge mode. */
record Bridge(Settings settings, List<Subnet> subnets) {
  /** Consulted before the rules of the CNI plugins, so an operator's own go there too. */
  private static final String ADMIN_CHAIN = "NOMAD-ADMIN";

  /** As a CNI configuration list. */
  Data network() {
    Data addresses =
        Data.builder()
            .put("type", "host-local")
            .put("dataDir", settings.leaseFolder())
            .put(
                "ranges",
                subnets.stream().map(s -> List.of(Map.of("subnet", s.toString()))).toList())
            .put(
                "routes",
                subnets.stream()
                    .map(s -> Map.of("dst", s.isIpv6() ? "::/0" : "0.0.0.0/0"))
                    .toList())
            .build();
    Data bridge =
        Data.builder()
            .put("type", "bridge")
            .put("bridge", settings.bridgeName())
            .put("isGateway", true)
            .put("forceAddress", true)
            .put("hairpinMode", settings.hairpin())
            .put("ipam", addresses)
            .build();
    Map<String, String> firewall =
        Map.of("type", "firewall", "backend", "iptables", "iptablesAdminChainName", ADMIN_CHAIN);
    Map<String, Object> portmap =
        Map.of("type", "portmap", "snat", true, "capabilities", Map.of("portMappings", true));
    return Data.builder()
        .put("cniVersion", "0.4.0")
        .put("name", settings.bridgeName())
        .put("plugins", List.of(bridge, firewall, portmap))
        .build();
  }

  /**
   * What lets packets in where forwarding is otherwise dropped, and out under the host's address.
   * The bridge plugin could do the latter, but cannot undo it once the namespace has gone.
   */
  List<Rule> rules(String allocationId, List<String> addresses) {
    List<Rule> rules = new ArrayList<>();
    for (String address : addresses) {
      for (Subnet subnet : subnets) {
        if (subnet.contains(InetAddress.ofLiteral(address))) {
          Rule rule = Rule.marked(subnet.isIpv6(), allocationId);
          rules.add(
              rule.in("filter", ADMIN_CHAIN)
                  .with("-d", address, "-o", settings.bridgeName(), "-j", "ACCEPT"));
          rules.add(
              rule.in("nat", "POSTROUTING")
                  .with("-s", address, "!", "-d", subnet.toString())
                  .with("-m", "addrtype", "!", "--dst-type", "MULTICAST", "-j", "MASQUERADE"));
        }
      }
    }
    return rules;
  }
}
