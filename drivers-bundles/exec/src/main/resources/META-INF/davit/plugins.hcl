format = 1

driver "raw_exec" {
  serves = ["task.user"]

  config {
    attribute "command" {
      type     = string
      required = true
    }
    attribute "args" { type = list(string) }
    attribute "work_dir" { type = string }
    attribute "oom_score_adj" { type = number }
    attribute "denied_envvars" { type = list(string) }
  }

  settings {
    attribute "enabled" {
      type    = bool
      default = false
    }
    attribute "denied_host_uids" { type = string }
    attribute "denied_host_gids" { type = string }
    attribute "denied_envvars" { type = list(string) }
  }
}

driver "exec" {
  serves = ["task.user", "task.resources.memory_max"]

  config {
    attribute "command" {
      type     = string
      required = true
    }
    attribute "args" { type = list(string) }
    attribute "work_dir" { type = string }
    attribute "pid_mode" { type = string }
    attribute "ipc_mode" { type = string }
    attribute "cap_add" { type = list(string) }
    attribute "cap_drop" { type = list(string) }
    attribute "pids_limit" { type = number }
  }

  settings {
    attribute "default_pid_mode" { type = string }
    attribute "default_ipc_mode" { type = string }
    attribute "allow_caps" { type = list(string) }
    attribute "denied_host_uids" { type = string }
    attribute "denied_host_gids" { type = string }
    attribute "chroot_env" { type = map(string) }
    attribute "cgroup_parent" { type = string }
    attribute "pids_limit" { type = number }
  }
}
