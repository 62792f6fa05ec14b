format = 1

hook "validate" {
  always = true
}

hook "allocdir" {
  always = true
}

hook "taskdir" {
  always = true
  serves = ["task.resources.secrets"]
}

hook "logs" {
  always = true
  serves = ["task.logs"]
}

hook "stats" {
  always = true
}
