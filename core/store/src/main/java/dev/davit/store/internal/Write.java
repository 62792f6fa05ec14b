package dev.davit.store.internal;

import dev.davit.store.Codec;
import dev.davit.store.StoreException;
import org.jspecify.annotations.Nullable;

/** A record with its stored form or, with no record, a deletion. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Write(Row row, @Nullable Record record, byte[] bytes) {
  /** Raise it with any change that an older Davit would misread or lose. */
  static final int FORMAT = 1;

  static Write put(Row row, Record record) {
    return new Write(row, record, Codec.encode(record, FORMAT));
  }

  static Write delete(Row row) {
    return new Write(row, null, new byte[0]);
  }

  static Object decode(Row row, byte[] bytes) {
    try {
      return Codec.decode(bytes, row.table().type(), FORMAT);
    } catch (StoreException e) {
      throw new StoreException("cannot read " + row.path() + ": " + e.getMessage(), e);
    }
  }
}
