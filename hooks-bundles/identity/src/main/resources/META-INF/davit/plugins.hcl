format = 1

hook "identity" {
  serves = ["task.identity"]
  config {}

  settings {
    attribute "oidc_issuer" { type = string }
  }
}
