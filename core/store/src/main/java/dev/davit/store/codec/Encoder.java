package dev.davit.store.codec;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Writes a value by its class. */
final class Encoder {
  private Encoder() {}

  // A pattern switch would cost some milliseconds of linking at start-up.
  static void write(JsonGenerator out, @Nullable Object value) {
    if (value == null) {
      out.writeNull();
    } else if (value instanceof String text) {
      out.writeString(text);
    } else if (value instanceof Long || value instanceof Integer) {
      out.writeNumber(((Number) value).longValue());
    } else if (value instanceof Boolean flag) {
      out.writeBoolean(flag);
    } else if (value instanceof Double number) {
      out.writeNumber(number);
    } else if (value instanceof Enum<?> constant) {
      out.writeString(constant.name());
    } else if (value instanceof Instant || value instanceof Duration) {
      out.writeString(value.toString());
    } else if (value instanceof View view) {
      write(out, view.data());
    } else if (value instanceof Optional<?> optional) {
      write(out, optional.orElse(null));
    } else if (value instanceof Collection<?> items) {
      out.writeStartArray();
      for (Object item : items) {
        write(out, item);
      }
      out.writeEndArray();
    } else {
      out.writeStartObject();
      writeFields(out, value);
      out.writeEndObject();
    }
  }

  static void writeFields(JsonGenerator out, Object value) {
    if (value instanceof Data data) {
      for (String key : data.keys()) {
        write(out.writeName(key), data.get(key));
      }
    } else if (value instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        write(out.writeName(name(entry.getKey())), entry.getValue());
      }
    } else {
      for (Shape.Field field : Shape.of(value.getClass()).fields()) {
        write(out.writeName(field.name), field.of(value));
      }
    }
  }

  private static String name(@Nullable Object key) {
    if (key instanceof String text) {
      return text;
    }
    if (key instanceof Enum<?> constant) {
      return constant.name();
    }
    throw new UnsupportedOperationException("a stored map's keys must be text or enums");
  }
}
