package dev.davit.store;

/** Opens databases that stay on this machine, whatever holds the cluster's records. */
public interface LocalDatabases {
  /**
   * Opens or creates a file of that name, such as {@code journal.db}, in the data directory. Only
   * its owner can read it, and only one user can have it open.
   *
   * @throws StoreException if it is in use, damaged or of a newer format
   */
  LocalDatabase open(String fileName);
}
