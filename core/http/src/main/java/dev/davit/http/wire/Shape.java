package dev.davit.http.wire;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A JSON object in the making. */
public final class Shape extends LinkedHashMap<String, @Nullable Object> {
  public static Shape of(String name, @Nullable Object value) {
    return new Shape().and(name, value);
  }

  public Shape and(String name, @Nullable Object value) {
    put(name, value);
    return this;
  }

  public static <T> Shape ofEach(Map<String, T> values, Function<T, Object> shape) {
    Shape shapes = new Shape();
    values.forEach((name, value) -> shapes.put(name, shape.apply(value)));
    return shapes;
  }

  static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  public static long nanos(Instant time) {
    return time.getEpochSecond() * 1_000_000_000 + time.getNano();
  }
}
