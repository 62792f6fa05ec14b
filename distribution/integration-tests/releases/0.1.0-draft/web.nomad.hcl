job "web" {
  update { min_healthy_time = "0s" }

  group "g" {
    hook "sample-group" {}

    # Coming back after a reboot costs no attempt.
    restart {
      attempts = 0
      mode     = "fail"
    }

    network {
      port "http" {}
    }

    service {
      name     = "web"
      port     = "http"
      provider = "nomad"
    }

    task "shell" {
      driver = "sample-shell"
      config {
        script = "echo start $STARTS of $MARK in $GROUP_MARK: $GREETING $(cat secrets/text); exec sleep 600"
      }

      hook "sample" { greeting = "hello ${NOMAD_TASK_NAME}" }
      identity { file = true }

      template {
        destination = "secrets/text"
        data        = "{{ with nomadVar \"nomad/jobs/web\" }}{{ .password }}{{ end }} {{ motto }}"
      }
    }

    task "file" {
      driver = "sample-file"
      config { text = "the handle of ${NOMAD_TASK_NAME}" }
    }
  }
}
