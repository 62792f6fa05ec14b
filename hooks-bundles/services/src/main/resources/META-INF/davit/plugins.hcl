format = 1

hook "group-services" {
  serves = ["group.service"]
  config {}
}

# The checks of a group's service can restart a task, and run in one.
hook "services" {
  serves = ["task.service", "group.service"]
  config {}
}

hook "script-checks" {
  serves = ["task.service", "group.service"]
  config {}
}

extension "nomad" {
  settings {
    attribute "list_unhealthy" {
      type    = bool
      default = false
    }
  }
}
