package dev.davit.store.internal;

import dev.davit.store.Codec;
import dev.davit.store.StoreException;
import dev.davit.store.Table;
import org.jspecify.annotations.Nullable;

/** A record with its stored form or, with no record, a deletion. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Write(Row row, @Nullable Record record, byte[] bytes) {

  static Write put(Row row, Record record) {
    return new Write(row, record, Codec.encode(record, Table.FORMAT));
  }

  static Write delete(Row row) {
    return new Write(row, null, new byte[0]);
  }

  static Object decode(Row row, byte[] bytes) {
    try {
      return Codec.decode(bytes, row.table().type(), Table.FORMAT);
    } catch (StoreException e) {
      throw new StoreException("cannot read " + row.path() + ": " + e.getMessage(), e);
    }
  }
}
