format = 1

hook "artifact" {
  serves = ["task.artifact"]
  config {}

  top_level_settings = true
  settings {
    attribute "http_read_timeout" {
      type    = string
      default = "30m"
    }
    attribute "git_timeout" {
      type    = string
      default = "30m"
    }
    attribute "s3_timeout" {
      type    = string
      default = "30m"
    }
    attribute "idle_timeout" {
      type    = string
      default = "2m"
    }
    attribute "http_max_size" {
      type    = string
      default = "100GB"
    }
    attribute "decompression_size_limit" {
      type    = string
      default = "100GB"
    }
    attribute "decompression_file_count_limit" {
      type    = number
      default = 100000
    }
    attribute "cache_size" {
      type    = string
      default = "2GB"
    }
    attribute "retries" {
      type    = number
      default = 3
    }
    attribute "retry_delay" {
      type    = string
      default = "1s"
    }
    attribute "allow_link_local" {
      type    = bool
      default = false
    }
    attribute "set_environment_variables" {
      type    = string
      default = ""
    }

    # The rest of Nomad's client.artifact block, which has no effect.
    attribute "gcs_timeout" {}
    attribute "hg_timeout" {}
    attribute "disable_artifact_inspection" {}
    attribute "disable_filesystem_isolation" {}
    attribute "filesystem_isolation_extra_paths" {}
  }
}
