variable "java" {
  description = "A Java 25 that the task can see"
  default     = "/usr/bin/java"
}

job "csi-folders" {
  type = "system"

  group "plugin" {
    volume "code" {
      source    = "csi-code"
      read_only = true
    }

    volume "data" {
      source = "csi-data"
    }

    task "plugin" {
      driver = "exec"
      user   = "root"

      config {
        command = var.java
        args = [
          "-XX:TieredStopAtLevel=1", "-jar", "/code/csi-plugin.jar",
          "--root=/data", "--node=${node.unique.name}",
        ]
        cap_add = ["sys_admin", "dac_override"]
      }

      resources {
        cpu = 1000
      }

      csi_plugin {
        id   = "folders"
        type = "monolith"
      }

      volume_mount {
        volume      = "code"
        destination = "/code"
      }

      volume_mount {
        volume      = "data"
        destination = "/data"
      }
    }
  }
}
