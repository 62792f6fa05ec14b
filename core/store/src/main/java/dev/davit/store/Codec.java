package dev.davit.store;

import dev.davit.store.codec.Json;

/**
 * Turns records into JSON and back.
 *
 * <p>A record, which need not be public, may hold other records, enums, text, booleans, {@code
 * int}, {@code long}, {@code double}, {@code Instant}, {@code Duration}, {@code Data}, any {@code
 * View} with a constructor from {@code Data}, and lists, sets, optionals and maps by text or enum
 * of all these. An unknown field is skipped. A null stays null. An absent field is read as zero,
 * false, or an empty text, collection, optional or {@code Data}; of any other type, as null. A
 * field that holds just that is not written. What is decoded is immutable and keeps its order.
 */
public final class Codec {
  private Codec() {}

  public static byte[] encode(Object value) {
    return Json.write(value, Json.UNVERSIONED);
  }

  /** Encodes a record with a leading {@code format} field, from 1 up. */
  public static byte[] encode(Record value, int format) {
    return Json.write(value, format);
  }

  /** Throws {@link StoreException} if the bytes are not a value of that type. */
  public static <T> T decode(byte[] bytes, Class<T> type) {
    return Json.read(bytes, type, Json.UNVERSIONED);
  }

  /** Also refuses a record with no format, or with one above {@code newestFormat}. */
  public static <T> T decode(byte[] bytes, Class<T> type, int newestFormat) {
    return Json.read(bytes, type, newestFormat);
  }
}
