# The agent reads every .hcl file in this folder, in the order of their names.
# `systemctl reload davit` applies log_level and plugins' settings; a restart applies the rest.

datacenter = "dc1"

# raw_exec runs tasks with no isolation.
plugin "raw_exec" {
  config { enabled = false }
}
