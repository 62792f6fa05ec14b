package dev.davit.store;

/** The writes of one {@link Store#write}. */
public interface Transaction {
  /** The records as they were before these writes. */
  State state();

  <T> void put(Table<T> table, T record);

  void delete(Table<?> table, String key);

  /**
   * Has the body run again if another agent changes this record first. That goes without saying for
   * the records that it writes.
   */
  void require(Table<?> table, String key);
}
