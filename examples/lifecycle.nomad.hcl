# One task prepares, one works, one watches beside it, and one tidies up.
# ./davit run -var 'words=["port","starboard"]' examples/lifecycle.nomad.hcl
variable "words" {
  type    = list(string)
  default = ["hoist", "swing", "lower"]

  validation {
    condition     = length(var.words) > 0
    error_message = "Give at least one word."
  }
}

job "lifecycle" {
  type = "batch"

  group "steps" {
    task "prepare" {
      driver = "raw_exec"

      lifecycle {
        hook = "prestart"
      }

      env {
        WORDS = join("\n", var.words)
      }

      config {
        command = "/bin/sh"
        args    = ["-c", "echo \"$WORDS\" > \"$NOMAD_ALLOC_DIR/data/words\"; echo prepared"]
      }
    }

    task "watch" {
      driver = "raw_exec"

      lifecycle {
        hook    = "prestart"
        sidecar = true
      }

      config {
        command = "/bin/sh"
        args    = ["-c", "echo watching; exec sleep 3600"]
      }
    }

    task "work" {
      driver = "raw_exec"

      config {
        command = "sort"
        args    = ["${NOMAD_ALLOC_DIR}/data/words"]
      }
    }

    task "tidy" {
      driver = "raw_exec"

      lifecycle {
        hook = "poststop"
      }

      config {
        command = "/bin/sh"
        args    = ["-c", "rm \"$NOMAD_ALLOC_DIR/data/words\"; echo tidied"]
      }
    }
  }
}
