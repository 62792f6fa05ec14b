package dev.davit.store.internal;

import dev.davit.store.StoreException;
import dev.davit.store.Table;

/** Where a record is: in the database, under {@code TABLE/KEY}. */
record Row(Table<?> table, String key) {
  static Row at(String path) {
    for (Table<?> table : Table.ALL) {
      if (path.startsWith(table.name() + "/")) {
        return new Row(table, path.substring(table.name().length() + 1));
      }
    }
    throw new StoreException(
        "the store holds " + path + ", a kind of record that only a newer Davit reads", null);
  }

  String path() {
    return table.name() + "/" + key;
  }
}
