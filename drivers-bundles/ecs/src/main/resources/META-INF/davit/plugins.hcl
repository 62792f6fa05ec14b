format = 1

driver "ecs" {
  check = "dev.davit.driver.ecs.TaskCheck"

  config {
    block "task" {
      required = true
      attribute "task_definition" {
        type     = string
        required = true
      }
      attribute "launch_type" { type = string }
      attribute "container" { type = string }
      block "network_configuration" {
        block "aws_vpc_configuration" {
          required = true
          attribute "subnets" {
            type     = list(string)
            required = true
          }
          attribute "security_groups" { type = list(string) }
          attribute "assign_public_ip" { type = string }
        }
      }
    }
  }

  settings {
    attribute "enabled" {
      type    = bool
      default = true
    }
    attribute "cluster" { type = string }
    attribute "region" { type = string }
    attribute "endpoint" { type = string }
    attribute "access_key_id" { type = string }
    attribute "secret_access_key" { type = string }
    attribute "instance_profile" { type = bool }
    attribute "poll_interval" {
      type    = string
      default = "5s"
    }
    attribute "consistency_window" {
      type    = string
      default = "2m"
    }
  }
}
