format = 1

driver "sample-file" {
  config {
    attribute "text" {
      type     = string
      required = true
    }
  }
}

driver "sample-shell" {
  config {
    attribute "script" { type = string }
  }
}

hook "sample" {
  check = "dev.davit.it.releases.sample.GreetingCheck"

  config {
    attribute "greeting" {
      type    = string
      default = "hello"
    }
  }

  settings {
    attribute "motto" { type = string }
  }
}

hook "sample-group" {}
