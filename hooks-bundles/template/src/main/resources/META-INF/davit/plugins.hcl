format = 1

hook "template" {
  serves = ["task.template", "group.restart.render_templates", "task.restart.render_templates"]
  check  = "dev.davit.hook.template.TemplateCheck"
  config {}

  settings {
    attribute "max_output_mb" {
      type    = number
      default = 8
    }
  }
}
