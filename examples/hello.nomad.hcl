# ./davit run examples/hello.nomad.hcl
job "hello" {
  type = "batch"

  group "greeter" {
    task "hello" {
      driver = "raw_exec"

      config {
        command = "/bin/echo"
        args    = ["Hello from ${NOMAD_ALLOC_NAME}!"]
      }
    }
  }
}
