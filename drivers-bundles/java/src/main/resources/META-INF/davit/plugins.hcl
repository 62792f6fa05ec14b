format = 1

driver "java" {
  serves = ["task.user", "task.resources.memory_max"]

  config {
    attribute "jar_path" { type = string }
    attribute "class" { type = string }
    attribute "class_path" { type = string }
    attribute "jvm_options" { type = list(string) }
    attribute "args" { type = list(string) }
    attribute "work_dir" { type = string }
    attribute "pid_mode" { type = string }
    attribute "ipc_mode" { type = string }
    attribute "cap_add" { type = list(string) }
    attribute "cap_drop" { type = list(string) }
  }

  settings {
    attribute "java_home" { type = string }
  }
}
