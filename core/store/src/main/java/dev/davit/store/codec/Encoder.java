package dev.davit.store.codec;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Writes a value by its class. */
final class Encoder {
  private Encoder() {}

  static void write(JsonGenerator out, @Nullable Object value) {
    switch (value) {
      case null -> out.writeNull();
      case String text -> out.writeString(text);
      case Long _, Integer _ -> out.writeNumber(((Number) value).longValue());
      case Boolean flag -> out.writeBoolean(flag);
      case Double number -> out.writeNumber(number);
      case Enum<?> constant -> out.writeString(constant.name());
      case Instant time -> Times.write(out, time);
      case Duration span -> Times.write(out, span);
      case View view -> write(out, view.data());
      case Optional<?> optional -> write(out, optional.orElse(null));
      case Collection<?> items -> {
        out.writeStartArray();
        for (Object item : items) {
          write(out, item);
        }
        out.writeEndArray();
      }
      default -> {
        out.writeStartObject();
        writeFields(out, value);
        out.writeEndObject();
      }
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
        Object held = field.of(value);
        if (!Objects.equals(held, field.whenAbsent)) {
          write(out.writeName(field.name), held);
        }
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
