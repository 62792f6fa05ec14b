format = 1

hook "${artifactId}" {
  config {
    attribute "variable" {
      type    = string
      default = "RUN_ID"
    }
  }
}
