type         = "csi"
id           = "notes"
name         = "notes"
plugin_id    = "folders"
capacity_min = "10MiB"

capability {
  access_mode     = "single-node-writer"
  attachment_mode = "file-system"
}
