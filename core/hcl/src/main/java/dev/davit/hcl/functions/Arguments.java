package dev.davit.hcl.functions;

import dev.davit.hcl.Value;
import dev.davit.hcl.value.Budget;
import dev.davit.hcl.value.Numbers;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a function is called with.
 *
 * @param directory against which paths are resolved; null if files are out of bounds
 */
public record Arguments(List<Value> values, Budget budget, @Nullable Path directory) {
  int count() {
    return values.size();
  }

  Value get(int index) {
    return values.get(index);
  }

  List<Value> from(int index) {
    return values.subList(index, values.size());
  }

  String string(int index) {
    return get(index).asString();
  }

  BigDecimal number(int index) {
    return Numbers.shown(get(index).asNumber());
  }

  long whole(int index) {
    return get(index).asLong();
  }

  List<Value> list(int index) {
    return get(index).asList();
  }

  List<String> strings(int index) {
    return list(index).stream().map(Value::asString).toList();
  }
}
