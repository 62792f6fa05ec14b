package dev.davit.api.records;

import dev.davit.api.data.Data;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Writes to {@link Records}, and the conditions on which they are made. Immutable.
 *
 * <p>Any thread may use it, without blocking. Nothing is kept before {@link Records#commit}.
 */
public final class Changes {
  public static final Changes NONE = new Changes(Map.of(), Map.of());

  private final Map<String, Long> expectations;
  private final Map<String, Optional<Data>> writes;

  private Changes(Map<String, Long> expectations, Map<String, Optional<Data>> writes) {
    this.expectations = expectations;
    this.writes = writes;
  }

  /** Only if the record was last written at this revision; for zero, only if there is none. */
  public Changes expect(String key, long modifyIndex) {
    return new Changes(with(expectations, key, modifyIndex), writes);
  }

  public Changes put(String key, Data value) {
    return new Changes(expectations, with(writes, key, Optional.of(value)));
  }

  public Changes delete(String key) {
    return new Changes(expectations, with(writes, key, Optional.empty()));
  }

  public Map<String, Long> expectations() {
    return expectations;
  }

  /** An empty value is a deletion. */
  public Map<String, Optional<Data>> writes() {
    return writes;
  }

  private static <V> Map<String, V> with(Map<String, V> map, String key, V value) {
    Map<String, V> copy = new HashMap<>(map);
    copy.put(key, value);
    return Map.copyOf(copy);
  }
}
