format = 1

hook "network" {
  serves = [
    "group.network.mode",
    "group.network.hostname",
    "group.network.dns",
    "group.network.cni",
    "group.network.port.host_network",
    "task.resources.network.port.host_network",
  ]
  top_level_settings = [
    "cni_path",
    "cni_config_dir",
    "bridge_network_name",
    "bridge_network_subnet",
    "bridge_network_subnet_ipv6",
    "bridge_network_hairpin_mode",
    "bridge_network_lease_dir",
    "bind_wildcard_default_host_network",
    "host_network",
  ]
  config {}

  settings {
    attribute "cni_path" { type = string }
    attribute "cni_config_dir" { type = string }
    attribute "bridge_network_name" { type = string }
    attribute "bridge_network_subnet" { type = string }
    attribute "bridge_network_subnet_ipv6" { type = string }
    attribute "bridge_network_hairpin_mode" { type = bool }
    attribute "bridge_network_lease_dir" { type = string }
    attribute "bind_wildcard_default_host_network" { type = bool }

    block "host_network" {
      labelled = true
      attribute "cidr" { type = string }
      attribute "interface" { type = string }
      attribute "reserved_ports" { type = string }
    }
  }
}
