# Three web servers in the built-in registry. A change replaces them one at a time, each once the last is healthy.
job "web" {
  update {
    min_healthy_time = "2s"
    auto_revert      = true
  }

  group "web" {
    count          = 3
    shutdown_delay = "2s"

    network {
      port "http" {}
    }

    service {
      name     = "web"
      provider = "nomad"
      port     = "http"
      tags     = ["v1"]

      check {
        type     = "http"
        path     = "/"
        interval = "2s"
        timeout  = "1s"
      }
    }

    task "server" {
      driver = "raw_exec"

      config {
        command = "python3"
        args    = ["-m", "http.server", "-b", "${NOMAD_IP_http}", "-d", "local", "${NOMAD_PORT_http}"]
      }

      template {
        destination = "local/index.html"
        data        = "Hello from {{ env \"NOMAD_ALLOC_NAME\" }}\n"
      }

      resources {
        memory = 64
      }
    }
  }
}
