package dev.davit.store.codec;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.lang.reflect.Constructor;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Reads the value at the parser's current token as a declared type. */
final class Decoder {
  private Decoder() {}

  static Object read(JsonParser in, Type type) {
    Class<?> raw = raw(type);
    if (raw == String.class) {
      return text(in);
    } else if (raw == long.class || raw == Long.class) {
      return in.getLongValue();
    } else if (raw == int.class || raw == Integer.class) {
      return in.getIntValue();
    } else if (raw == boolean.class || raw == Boolean.class) {
      return in.getBooleanValue();
    } else if (raw == double.class || raw == Double.class) {
      return in.getDoubleValue();
    } else if (raw == Instant.class) {
      return Times.instant(in);
    } else if (raw == Duration.class) {
      return Times.duration(in);
    } else if (raw.isEnum()) {
      return constant(raw, text(in));
    } else if (raw == Optional.class) {
      return Optional.ofNullable(readOrNull(in, argument(type, 0)));
    } else if (raw == List.class) {
      return Collections.unmodifiableList(items(in, argument(type, 0)));
    } else if (raw == Set.class) {
      return Collections.unmodifiableSet(new LinkedHashSet<>(items(in, argument(type, 0))));
    } else if (raw == Object.class) {
      return plain(in);
    }
    expect(in, JsonToken.START_OBJECT);
    if (raw == Map.class) {
      return map(in, raw(argument(type, 0)), argument(type, 1));
    } else if (raw == Data.class) {
      return data(in);
    }
    return View.class.isAssignableFrom(raw) ? view(raw, data(in)) : readFields(in, raw);
  }

  /** Reads a record from the fields that remain in the current object. */
  static Object readFields(JsonParser in, Class<?> type) {
    Shape shape = Shape.of(type);
    @Nullable Object[] values = shape.allAbsent();
    for (String name = in.nextName(); name != null; name = in.nextName()) {
      in.nextToken();
      Shape.Field field = shape.field(name);
      if (field == null) {
        in.skipChildren();
      } else {
        values[field.position] = readOrNull(in, field.type);
      }
    }
    return shape.create(values);
  }

  private static @Nullable Object readOrNull(JsonParser in, Type type) {
    return in.hasToken(JsonToken.VALUE_NULL) && raw(type) != Optional.class ? null : read(in, type);
  }

  private static Object plain(JsonParser in) {
    return switch (in.currentToken()) {
      case START_OBJECT -> data(in);
      case START_ARRAY -> Collections.unmodifiableList(items(in, Object.class));
      case VALUE_NUMBER_INT -> in.getLongValue();
      case VALUE_NUMBER_FLOAT -> in.getDoubleValue();
      case VALUE_TRUE, VALUE_FALSE -> in.getBooleanValue();
      default -> text(in);
    };
  }

  private static Data data(JsonParser in) {
    Data.Builder data = Data.builder();
    for (String name = in.nextName(); name != null; name = in.nextName()) {
      in.nextToken();
      data.put(name, readOrNull(in, Object.class));
    }
    return data.build();
  }

  private static Object map(JsonParser in, Class<?> keys, Type values) {
    Map<Object, @Nullable Object> map = new LinkedHashMap<>();
    for (String name = in.nextName(); name != null; name = in.nextName()) {
      in.nextToken();
      map.put(keys.isEnum() ? constant(keys, name) : name, readOrNull(in, values));
    }
    return map.isEmpty() ? Map.of() : Collections.unmodifiableMap(map);
  }

  private static List<@Nullable Object> items(JsonParser in, Type type) {
    expect(in, JsonToken.START_ARRAY);
    List<@Nullable Object> items = new ArrayList<>();
    while (in.nextToken() != JsonToken.END_ARRAY) {
      items.add(readOrNull(in, type));
    }
    return items;
  }

  private static Object view(Class<?> type, Data data) {
    try {
      Constructor<?> constructor = type.getDeclaredConstructor(Data.class);
      constructor.setAccessible(true);
      return constructor.newInstance(data);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(e);
    }
  }

  private static Object constant(Class<?> type, String name) {
    for (Object constant : type.getEnumConstants()) {
      if (((Enum<?>) constant).name().equals(name)) {
        return constant;
      }
    }
    throw new IllegalArgumentException("no " + type.getSimpleName() + " is called " + name);
  }

  private static String text(JsonParser in) {
    expect(in, JsonToken.VALUE_STRING);
    return in.getString();
  }

  private static void expect(JsonParser in, JsonToken token) {
    if (!in.hasToken(token)) {
      throw new IllegalArgumentException("expected " + token + " but found " + in.currentToken());
    }
  }

  private static Class<?> raw(Type type) {
    return (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
  }

  private static Type argument(Type type, int position) {
    return type instanceof ParameterizedType generic
        ? generic.getActualTypeArguments()[position]
        : Object.class;
  }
}
