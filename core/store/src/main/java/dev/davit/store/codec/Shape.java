package dev.davit.store.codec;

import dev.davit.api.data.Data;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A record class's fields and constructor, looked up once. */
final class Shape {
  private static final ClassValue<Shape> SHAPES =
      new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
          return new Shape(type);
        }
      };

  private static final Map<Class<?>, Object> ABSENT =
      Map.of(
          String.class,
          "",
          boolean.class,
          false,
          int.class,
          0,
          long.class,
          0L,
          double.class,
          0.0,
          Data.class,
          Data.EMPTY,
          List.class,
          List.of(),
          Set.class,
          Set.of(),
          Map.class,
          Map.of(),
          Optional.class,
          Optional.empty());

  private final List<Field> fields = new ArrayList<>();
  private final Map<String, Field> byName = new HashMap<>();
  private final @Nullable Object[] allAbsent;
  private final Constructor<?> constructor;

  private Shape(Class<?> type) {
    if (!type.isRecord()) {
      throw new UnsupportedOperationException("no stored form for " + type.getName());
    }
    RecordComponent[] components = type.getRecordComponents();
    Class<?>[] types = new Class<?>[components.length];
    allAbsent = new @Nullable Object[components.length];
    for (int i = 0; i < components.length; i++) {
      Field field = new Field(i, components[i]);
      fields.add(field);
      byName.put(field.name, field);
      allAbsent[i] = field.whenAbsent;
      types[i] = components[i].getType();
    }
    try {
      constructor = type.getDeclaredConstructor(types);
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
    constructor.setAccessible(true);
  }

  static Shape of(Class<?> type) {
    return SHAPES.get(type);
  }

  List<Field> fields() {
    return fields;
  }

  @Nullable Field field(String name) {
    return byName.get(name);
  }

  @Nullable Object[] allAbsent() {
    return allAbsent.clone();
  }

  Object create(@Nullable Object[] values) {
    try {
      return constructor.newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** One component. */
  static final class Field {
    final int position;
    final String name;
    final Type type;
    final @Nullable Object whenAbsent;
    private final Method accessor;

    private Field(int position, RecordComponent component) {
      this.position = position;
      this.name = component.getName();
      this.type = component.getGenericType();
      this.whenAbsent = ABSENT.get(component.getType());
      this.accessor = component.getAccessor();
      accessor.setAccessible(true);
    }

    @Nullable Object of(Object record) {
      try {
        return accessor.invoke(record);
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
    }
  }
}
