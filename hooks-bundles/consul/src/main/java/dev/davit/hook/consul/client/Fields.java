package dev.davit.hook.consul.client;

import dev.davit.api.data.Data;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object for Consul. An old Consul refuses a field that it does not know, even if empty. */
public final class Fields {
  private final Data.Builder fields = Data.builder();

  /** Leaves out null, zero, false, and what is empty. */
  public Fields put(String name, @Nullable Object value) {
    boolean unused =
        switch (value) {
          case null -> true;
          case String text -> text.isEmpty();
          case Number number -> number.longValue() == 0;
          case Boolean flag -> !flag;
          case Collection<?> items -> items.isEmpty();
          case Map<?, ?> map -> map.isEmpty();
          case Data data -> data.isEmpty();
          default -> false;
        };
    if (!unused) {
      fields.put(name, value);
    }
    return this;
  }

  /** Takes the value under a key of a job's block. */
  public Fields copy(String name, Data block, String key) {
    return put(name, block.get(key));
  }

  public Data build() {
    return fields.build();
  }
}
