package dev.davit.jobspec.schema;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The fields of one kind of block. */
public final class Shape {
  private final List<Field> fields;
  private final Map<String, Field> byName = new HashMap<>();
  private final Map<String, Field> byJson = new HashMap<>();

  Shape(Field... fields) {
    this.fields = List.of(fields);
    for (Field field : fields) {
      byName.put(field.name(), field);
      byJson.put(field.json().toLowerCase(Locale.ROOT), field);
      byJson.put(field.jsonAlias().toLowerCase(Locale.ROOT), field);
    }
    byJson.remove("");
  }

  public List<Field> fields() {
    return fields;
  }

  public @Nullable Field find(String name) {
    return byName.get(name);
  }

  public Field field(String name) {
    return Objects.requireNonNull(find(name), name);
  }

  /** Ignores case, as Nomad does. */
  public @Nullable Field findJson(String name) {
    return byJson.get(name.toLowerCase(Locale.ROOT));
  }

  public boolean isLabelled() {
    return !fields.isEmpty() && fields.getFirst().syntax() == Field.Syntax.LABEL;
  }
}
