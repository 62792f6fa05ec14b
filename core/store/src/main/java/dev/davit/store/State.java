package dev.davit.store;

import java.util.List;
import java.util.Optional;

/** All records at one revision. */
public interface State {
  long revision();

  <T> Optional<Stored<T>> get(Table<T> table, String key);

  /** In key order. */
  <T> List<Stored<T>> all(Table<T> table);

  List<Stored<AllocationRecord>> allocationsOn(String nodeId);
}
