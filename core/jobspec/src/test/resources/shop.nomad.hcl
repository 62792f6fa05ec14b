# Uses most blocks of a job. It is only read, never run.
variable "copies" {
  default = 2
}

job "shop" {
  datacenters = ["east", "west"]
  priority    = "70"
  meta        = { "owner.team" = "café" }

  constraint {
    attribute = "${attr.kernel.version}"
    version   = ">= 5.4"
  }

  update {
    max_parallel = 2
    stagger      = "1m30s"
  }

  vault {
    role = "shop"
  }

  group "front" {
    count = var.copies

    update {
      canary = 1
    }

    restart {
      attempts = 4
    }

    network {
      port "http" { to = 8080 }
      port "admin" { static = 9000 }
    }

    volume "data" {
      type   = "host"
      source = "shop-data"
    }

    service {
      port = "http"

      check_restart {
        limit = 3
      }

      check {
        type     = "http"
        path     = "/health"
        interval = "10s"
        timeout  = "2s"

        header {
          Accept = ["text/plain"]
        }
      }
    }

    task "web" {
      driver = "plain"
      leader = "true"

      config {
        image  = "shop:1"
        labels = { tier = "front" }
        ratio  = 0.5

        mount {
          target = "/data"
        }
      }

      env {
        PORT  = "${NOMAD_PORT_http}"
        DEBUG = false
      }

      restart {
        mode = "delay"
      }

      identity {
        name = "billing"
        aud  = ["billing"]
        ttl  = "1h"
      }

      identity {
        env = true
      }

      template {
        destination   = "local/start.sh"
        change_mode   = "signal"
        change_signal = "sigusr1"
        data          = <<-EOT
          #!/bin/sh
          echo "größe: {{ env "PORT" }}"
        EOT
      }

      artifact {
        source = "https://example.com/shop.jar"
        mode   = "file"
      }

      volume_mount {
        volume      = "data"
        destination = "/data"
      }

      resources {
        cores = 1
      }
    }
  }
}
