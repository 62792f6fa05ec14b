format = 1

driver "docker" {
  serves = ["task.user", "task.resources.memory_max"]

  config {
    attribute "image" {
      type     = string
      required = true
    }
    attribute "image_pull_timeout" { type = string }
    attribute "load" { type = string }
    attribute "force_pull" { type = bool }
    attribute "auth_soft_fail" { type = bool }
    block "auth" {
      attribute "username" { type = string }
      attribute "password" { type = string }
      attribute "email" { type = string }
      attribute "server_address" { type = string }
    }

    attribute "command" { type = string }
    attribute "work_dir" { type = string }
    attribute "args" { type = list(string) }
    attribute "entrypoint" { type = list(string) }
    attribute "group_add" { type = list(string) }
    attribute "init" { type = bool }
    attribute "interactive" { type = bool }
    attribute "tty" { type = bool }
    attribute "labels" { type = map(string) }
    block "healthchecks" {
      attribute "disable" { type = bool }
    }
    block "logging" {
      attribute "type" { type = string }
      attribute "driver" { type = string }
      attribute "config" { type = map(string) }
    }

    attribute "network_mode" { type = string }
    attribute "hostname" { type = string }
    attribute "ipv4_address" { type = string }
    attribute "ipv6_address" { type = string }
    attribute "mac_address" { type = string }
    attribute "ports" { type = list(string) }
    attribute "network_aliases" { type = list(string) }
    attribute "extra_hosts" { type = list(string) }
    attribute "dns_servers" { type = list(string) }
    attribute "dns_search_domains" { type = list(string) }
    attribute "dns_options" { type = list(string) }
    attribute "port_map" { type = map(number) }
    attribute "advertise_ipv6_address" { type = bool }

    attribute "volumes" { type = list(string) }
    attribute "volume_driver" { type = string }
    attribute "readonly_rootfs" { type = bool }
    attribute "storage_opt" { type = map(string) }
    block "mount" {
      repeated = true
      attribute "type" { type = string }
      attribute "source" { type = string }
      attribute "target" { type = string }
      attribute "readonly" { type = bool }
      block "bind_options" {
        attribute "propagation" { type = string }
      }
      block "tmpfs_options" {
        attribute "size" { type = number }
        attribute "mode" { type = number }
      }
      block "volume_options" {
        attribute "no_copy" { type = bool }
        attribute "labels" { type = map(string) }
        block "driver_config" {
          attribute "name" { type = string }
          attribute "options" { type = map(string) }
        }
      }
    }
    block "mounts" {
      repeated = true
      attribute "type" { type = string }
      attribute "source" { type = string }
      attribute "target" { type = string }
      attribute "readonly" { type = bool }
      block "bind_options" {
        attribute "propagation" { type = string }
      }
      block "tmpfs_options" {
        attribute "size" { type = number }
        attribute "mode" { type = number }
      }
      block "volume_options" {
        attribute "no_copy" { type = bool }
        attribute "labels" { type = map(string) }
        block "driver_config" {
          attribute "name" { type = string }
          attribute "options" { type = map(string) }
        }
      }
    }
    block "devices" {
      repeated = true
      attribute "host_path" {
        type     = string
        required = true
      }
      attribute "container_path" { type = string }
      attribute "cgroup_permissions" { type = string }
    }

    attribute "privileged" { type = bool }
    attribute "cap_add" { type = list(string) }
    attribute "cap_drop" { type = list(string) }
    attribute "security_opt" { type = list(string) }
    attribute "pid_mode" { type = string }
    attribute "ipc_mode" { type = string }
    attribute "uts_mode" { type = string }
    attribute "userns_mode" { type = string }
    attribute "cgroupns" { type = string }
    attribute "runtime" { type = string }
    attribute "sysctl" { type = map(string) }

    attribute "cpu_hard_limit" { type = bool }
    attribute "cpuset_cpus" { type = string }
    attribute "cpu_cfs_period" { type = number }
    attribute "memory_hard_limit" { type = number }
    attribute "pids_limit" { type = number }
    attribute "oom_score_adj" { type = number }
    attribute "shm_size" { type = number }
    attribute "ulimit" { type = map(string) }

    # Nomad's, and of no effect here.
    attribute "container_exists_attempts" { type = number }
    attribute "isolation" { type = string }
  }

  settings {
    attribute "endpoint" { type = string }
    block "tls" {
      attribute "ca" { type = string }
      attribute "cert" { type = string }
      attribute "key" { type = string }
    }
    block "auth" {
      attribute "config" { type = string }
      attribute "helper" { type = string }
    }
    attribute "pull_activity_timeout" { type = string }
    attribute "infra_image" { type = string }
    attribute "infra_image_pull_timeout" { type = string }
    attribute "nvidia_runtime" { type = string }
    attribute "allow_privileged" { type = bool }
    attribute "allow_host_network" { type = bool }
    attribute "disable_log_collection" { type = bool }
    attribute "allow_caps" { type = list(string) }
    attribute "allow_runtimes" { type = list(string) }
    attribute "extra_labels" { type = list(string) }
    attribute "pids_limit" { type = number }
    attribute "oom_score_adj" { type = number }
    block "volumes" {
      attribute "enabled" { type = bool }
      attribute "selinuxlabel" { type = string }
    }
    block "logging" {
      attribute "type" { type = string }
      attribute "config" { type = map(string) }
    }
    block "gc" {
      attribute "image" { type = bool }
      attribute "image_delay" { type = string }
      attribute "container" { type = bool }
      block "dangling_containers" {
        attribute "enabled" { type = bool }
        attribute "dry_run" { type = bool }
        attribute "period" { type = string }
        attribute "creation_grace" { type = string }
      }
    }

    # Nomad's, and of no effect here.
    attribute "container_exists_attempts" { type = number }
    attribute "windows_allow_insecure_container_admin" { type = bool }
  }
}
