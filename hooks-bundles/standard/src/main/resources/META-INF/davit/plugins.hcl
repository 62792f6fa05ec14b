format = 1

hook "validate" {
  always = true
  config {}
}

hook "allocdir" {
  always = true
  config {}
}

hook "taskdir" {
  always = true
  serves = ["task.resources.secrets"]
  config {}
}

hook "logs" {
  always = true
  serves = ["task.logs"]
  config {}
}

hook "dispatch" {
  serves = ["task.dispatch_payload"]
}

hook "stats" {
  always = true
  config {}
}
