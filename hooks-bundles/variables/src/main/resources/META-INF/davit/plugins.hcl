format = 1

extension "variables" {
  settings {
    block "grant" {
      repeated = true
      attribute "namespace" {
        type    = string
        default = "default"
      }
      attribute "job" {
        type     = string
        required = true
      }
      attribute "group" {
        type    = string
        default = "*"
      }
      attribute "task" {
        type    = string
        default = "*"
      }
      attribute "paths" {
        type     = list(string)
        required = true
      }
    }
  }
}
