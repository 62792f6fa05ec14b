job "report" {
  type = "batch"
  meta { edition = "first" }

  group "g" {
    task "t" {
      driver = "raw_exec"
      config {
        command = "/bin/sh"
        args    = ["-c", "echo the $NOMAD_META_edition report; echo a warning >&2; echo 42 >local/result"]
      }
    }
  }
}
