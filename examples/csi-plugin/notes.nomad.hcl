job "notes" {
  group "notes" {
    volume "notes" {
      type            = "csi"
      source          = "notes"
      access_mode     = "single-node-writer"
      attachment_mode = "file-system"
    }

    task "write" {
      driver = "exec"

      config {
        command = "sh"
        args    = ["-c", "echo ${node.unique.name} >> /notes/log; cat /notes/log; exec sleep 3600"]
      }

      volume_mount {
        volume      = "notes"
        destination = "/notes"
      }
    }
  }
}
