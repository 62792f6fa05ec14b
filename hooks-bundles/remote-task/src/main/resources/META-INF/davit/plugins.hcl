format = 1

extension "remote-task" {
  settings {}
}
