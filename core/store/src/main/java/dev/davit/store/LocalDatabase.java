package dev.davit.store;

import java.util.Map;
import java.util.Set;

/** A durable map. Any thread may call it, but calls block in native code, one at a time. */
public interface LocalDatabase extends AutoCloseable {
  /** Everything, in key order. */
  Map<String, byte[]> load();

  /**
   * Deletes and then puts, all or nothing, and returns once that is on disk.
   *
   * @throws StoreException if nothing could be written; a later write may succeed
   */
  void write(Map<String, byte[]> puts, Set<String> deletes);

  @Override
  void close();
}
