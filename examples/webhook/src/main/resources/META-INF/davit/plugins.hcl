format = 1

hook "webhook" {
  config {
    attribute "url" {
      type     = string
      required = true
    }
    attribute "on" {
      type    = list(string)
      default = ["start", "exit"]
    }
    attribute "headers" { type = map(string) }
  }

  settings {}
}
