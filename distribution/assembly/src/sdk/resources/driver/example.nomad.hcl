job "${artifactId}" {
  type = "batch"

  task "hello" {
    driver = "${artifactId}"

    config {
      script = "echo Hello from $NOMAD_JOB_NAME"
    }
  }
}
