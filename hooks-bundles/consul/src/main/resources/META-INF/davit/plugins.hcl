format = 1

hook "consul" {
  serves = [
    "group.consul",
    "group.service.check.expose",
    "group.service.connect",
    "task.consul",
    "task.kind",
  ]
  mutator            = "dev.davit.hook.consul.connect.ConnectMutator"
  top_level_settings = true
  config {}

  settings {
    attribute "enabled" {
      type    = bool
      default = true
    }
    attribute "name" { type = string }
    attribute "address" { type = string }
    attribute "grpc_address" { type = string }
    attribute "token" { type = string }
    attribute "auth" { type = string }
    attribute "namespace" { type = string }
    attribute "timeout" { type = string }
    attribute "sync_interval" { type = string }
    attribute "program" { type = string }

    attribute "ssl" { type = bool }
    attribute "verify_ssl" { type = bool }
    attribute "share_ssl" { type = bool }
    attribute "ca_file" { type = string }
    attribute "grpc_ca_file" { type = string }
    attribute "cert_file" { type = string }
    attribute "key_file" { type = string }
    attribute "tls_server_name" { type = string }

    attribute "allow_unauthenticated" { type = bool }
    attribute "service_auth_method" { type = string }
    attribute "task_auth_method" { type = string }
    block "service_identity" {
      attribute "aud" { type = list(string) }
      attribute "ttl" { type = string }
      attribute "env" { type = bool }
      attribute "file" { type = bool }
    }
    block "task_identity" {
      attribute "aud" { type = list(string) }
      attribute "ttl" { type = string }
      attribute "env" { type = bool }
      attribute "file" { type = bool }
    }

    # These are about Nomad's own entries in Consul. Davit makes none.
    attribute "auto_advertise" { type = bool }
    attribute "checks_use_advertise" { type = bool }
    attribute "client_auto_join" { type = bool }
    attribute "client_failures_before_critical" { type = number }
    attribute "client_failures_before_warning" { type = number }
    attribute "client_http_check_name" { type = string }
    attribute "client_service_name" { type = string }
    attribute "server_auto_join" { type = bool }
    attribute "server_failures_before_critical" { type = number }
    attribute "server_failures_before_warning" { type = number }
    attribute "server_http_check_name" { type = string }
    attribute "server_rpc_check_name" { type = string }
    attribute "server_serf_check_name" { type = string }
    attribute "server_service_name" { type = string }
    attribute "tags" { type = list(string) }
  }
}

hook "consul-sockets" {
  serves = ["group.service.connect"]
  config {}
}

hook "service-identity" {
  serves = ["group.service.connect"]
  config {}
}

hook "envoy-version" {
  serves = ["group.service.connect.sidecar_service"]
  config {}
}

hook "envoy-bootstrap" {
  serves = ["group.service.connect.sidecar_service"]
  config {}
}

hook "connect-native" {
  serves = ["group.service.connect"]
  config {}
}
