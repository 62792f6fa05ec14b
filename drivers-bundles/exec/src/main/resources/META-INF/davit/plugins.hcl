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
