format = 1

hook "csi" {
  serves = ["group.volume.type"]

  settings {
    block "external" {
      labelled = true
      attribute "socket" {
        type     = string
        required = true
      }
      attribute "type" { type = string }
    }
    attribute "call_timeout" { type = string }
    attribute "probe_interval" { type = string }
    attribute "retry_interval" { type = string }
  }
}

hook "csi-plugin" {
  serves = ["task.csi_plugin"]
}
