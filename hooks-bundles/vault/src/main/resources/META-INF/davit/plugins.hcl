format = 1

hook "vault" {
  serves             = ["task.vault", "task.vault.policies"]
  top_level_settings = true
  config {}

  settings {
    attribute "enabled" { type = bool }
    attribute "name" { type = string }
    attribute "address" { type = string }
    attribute "namespace" { type = string }
    attribute "check_interval" {
      type    = string
      default = "5m"
    }

    attribute "ca_file" { type = string }
    attribute "ca_path" { type = string }
    attribute "cert_file" { type = string }
    attribute "key_file" { type = string }
    attribute "tls_server_name" { type = string }
    attribute "tls_skip_verify" { type = bool }

    attribute "create_from_role" { type = string }
    attribute "jwt_auth_backend_path" {
      type    = string
      default = "jwt-nomad"
    }
    block "default_identity" {
      attribute "aud" {
        type     = list(string)
        required = true
      }
      attribute "ttl" { type = string }
      attribute "extra_claims" { type = map(string) }
      attribute "env" { type = bool }
      attribute "file" { type = bool }
    }

    attribute "token" { type = string }
    attribute "allowed_policies" { type = list(string) }
    attribute "task_token_ttl" {
      type    = string
      default = "72h"
    }
    attribute "allow_unauthenticated" {
      type    = bool
      default = true
    }
  }
}
