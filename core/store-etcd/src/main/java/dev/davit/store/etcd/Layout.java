package dev.davit.store.etcd;

/** Where in etcd a cluster keeps what. */
record Layout(String prefix) {
  String records() {
    return prefix + "records/";
  }

  String meta() {
    return prefix + "meta/";
  }

  /** Holds the {@link Charter}. */
  String charter() {
    return meta() + "cluster";
  }

  /**
   * Every commit writes an id of its own here. So its revision is the latest that concerns this
   * cluster, whoever else uses the etcd, and its history tells which commits were made.
   */
  String head() {
    return meta() + "head";
  }

  /** Its revision is the next to compact to. */
  String compaction() {
    return meta() + "compaction";
  }
}
