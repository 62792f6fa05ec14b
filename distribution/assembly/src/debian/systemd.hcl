# What davit.service needs whatever /etc/davit.d says. That is read later, and overrides this.

# Limited tasks live outside the unit's cgroup. Under cgroup v2 a cgroup with limited children can
# hold no process, so systemd could not start the agent again while they ran inside it.
plugin "exec" {
  config { cgroup_parent = "/davit.slice" }
}
