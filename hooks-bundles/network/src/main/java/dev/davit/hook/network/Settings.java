package dev.davit.hook.network;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The hook's settings. The bridge's defaults are Nomad's, so operators' firewall rules hold. */
record Settings(Data data) {
  String cniPath() {
    return text("cni_path", "/opt/cni/bin:/usr/lib/cni:/usr/libexec/cni");
  }

  Path configFolder() {
    return Path.of(text("cni_config_dir", "/opt/cni/config"));
  }

  String bridgeName() {
    return text("bridge_network_name", "nomad");
  }

  /** One for each family in use. */
  List<Subnet> bridgeSubnets() throws PluginException {
    List<Subnet> subnets = new ArrayList<>();
    subnets.add(
        Subnet.parse("bridge_network_subnet", text("bridge_network_subnet", "172.26.64.0/20")));
    String ipv6 = data.text("bridge_network_subnet_ipv6");
    if (!ipv6.isEmpty()) {
      subnets.add(Subnet.parse("bridge_network_subnet_ipv6", ipv6));
    }
    return subnets;
  }

  boolean hairpin() {
    return data.flag("bridge_network_hairpin_mode");
  }

  /** Not in the data folder: all the agents of a machine share the bridge, and so its addresses. */
  String leaseFolder() {
    return text("bridge_network_lease_dir", "/var/run/cni");
  }

  /** Whether a mapped port answers on every address of the machine. */
  boolean mapsAllAddresses() {
    String wildcard = "bind_wildcard_default_host_network";
    return hostNetworks().isEmpty() && (!data.has(wildcard) || data.flag(wildcard));
  }

  Map<String, Data> hostNetworks() {
    Data blocks = data.block("host_network");
    Map<String, Data> byName = new TreeMap<>();
    for (String name : blocks.keys()) {
      byName.put(name, blocks.block(name));
    }
    return byName;
  }

  private String text(String key, String fallback) {
    return data.text(key).isEmpty() ? fallback : data.text(key);
  }
}
