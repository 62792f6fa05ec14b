job "${artifactId}" {
  type = "batch"

  task "hello" {
    driver = "raw_exec"

    config {
      command = "printenv"
      args    = ["RUN_ID"]
    }

    hook "${artifactId}" {}
  }
}
