format = 1

hook "validate" {
  always = true
  config {}
}

hook "allocdir" {
  always = true
  config {}
}

hook "migrate" {
  serves = ["group.ephemeral_disk.sticky", "group.ephemeral_disk.migrate"]
}

hook "taskdir" {
  always = true
  serves = ["task.resources.secrets"]
  config {}
}

hook "logs" {
  always = true
  serves = ["task.logs"]
  config {}
}

hook "dispatch" {
  serves = ["task.dispatch_payload"]
}

hook "volumes" {
  serves             = ["group.volume", "task.volume_mount"]
  top_level_settings = ["host_volume"]

  settings {
    block "host_volume" {
      labelled = true
      attribute "path" {
        type     = string
        required = true
      }
      attribute "read_only" { type = bool }
    }
  }
}

hook "devices" {
  serves = ["task.resources.device"]
}

extension "host-devices" {
  top_level_settings = ["host_device"]

  settings {
    block "host_device" {
      labelled = true
      attribute "paths" {
        type     = list(string)
        required = true
      }
      attribute "attributes" { type = map(string) }
      attribute "read_only" { type = bool }
    }
  }
}

hook "stats" {
  always = true
  config {}
}
