package dev.davit.api.records;

import dev.davit.api.data.Data;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A record as it was read. Immutable.
 *
 * <p>Any thread may read it, without blocking. Its revisions still hold after a swap.
 */
@ProviderType
public interface Entry {
  String key();

  Data value();

  /** The revision that created it. */
  long createIndex();

  /** The revision that last wrote it. */
  long modifyIndex();
}
