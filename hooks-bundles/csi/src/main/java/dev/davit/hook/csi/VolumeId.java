package dev.davit.hook.csi;

/** Names a volume in the cluster. */
record VolumeId(String namespace, String id) {
  String key() {
    return namespace + "/" + id;
  }

  @Override
  public String toString() {
    return "volume \"" + id + "\"";
  }
}
