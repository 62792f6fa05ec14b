format = 1

driver "${artifactId}" {
  serves = ["task.user"]

  config {
    attribute "script" {
      type     = string
      required = true
    }
  }
}
