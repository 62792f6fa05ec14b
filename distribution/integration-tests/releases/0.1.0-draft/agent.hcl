name = "sample-node"

plugin "raw_exec" {
  config { enabled = true }
}

plugin "sample" {
  config { motto = "keep it" }
}

# Nothing is collected, however old the release is and however full the disk.
server {
  job_gc_threshold        = "876000h"
  eval_gc_threshold       = "876000h"
  batch_eval_gc_threshold = "876000h"
  deployment_gc_threshold = "876000h"
}

client {
  gc_disk_usage_threshold  = 100
  gc_inode_usage_threshold = 100

  options = { "driver.allowlist" = "raw_exec,sample-file,sample-shell" }
}
