# Web servers on ports that Davit picks. Needs python3; Ctrl-C stops them.
# ./davit run -var copies=3 examples/web.nomad.hcl
variable "copies" {
  type    = number
  default = 2
}

job "web" {
  group "servers" {
    count = var.copies

    network {
      port "http" {}
    }

    task "server" {
      driver = "raw_exec"

      config {
        command = "python3"
        args = [
          "-u", "-m", "http.server", "${NOMAD_PORT_http}",
          "--bind", "127.0.0.1",
          "--directory", "${NOMAD_TASK_DIR}",
        ]
      }

      resources {
        cpu    = 100
        memory = 64
      }
    }
  }
}
