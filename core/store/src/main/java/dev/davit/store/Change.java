package dev.davit.store;

import java.util.Set;

/** What one revision, or a run of them, did. */
public interface Change {
  State state();

  /** The keys that were written or deleted. */
  Set<String> keys(Table<?> table);
}
