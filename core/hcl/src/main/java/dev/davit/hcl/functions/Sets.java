package dev.davit.hcl.functions;

import dev.davit.hcl.Type;
import dev.davit.hcl.Value;
import dev.davit.hcl.value.Budget;
import dev.davit.hcl.value.Conversion;
import dev.davit.hcl.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The operations on several sets. */
final class Sets {
  private static final Type ANY_SET = new Type.SetOf(Type.ANY);

  private Sets() {}

  static Value union(List<Value> collections) {
    return Values.tuple(collections.stream().flatMap(set -> set.asList().stream()).toList())
        .convert(ANY_SET);
  }

  static Value intersection(List<Value> collections) {
    Type type = union(collections).type();
    List<Value> common = new ArrayList<>(collections.getFirst().convert(type).asList());
    for (Value collection : collections) {
      Set<Value> members = new TreeSet<>(Values.setOrder());
      members.addAll(collection.convert(type).asList());
      common.removeIf(value -> !members.contains(value));
    }
    return new Value.Sequence(type, List.copyOf(common));
  }

  static Value product(List<Value> collections, Budget budget) {
    List<List<Value>> factors =
        collections.stream().map(factor -> Conversion.alike(factor.asList(), Type.ANY)).toList();
    double count = factors.stream().mapToDouble(List::size).reduce(1, (a, b) -> b == 0 ? 0 : a * b);
    budget.spend((long) (count * factors.size() * Budget.ELEMENT));
    List<Value> rows = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      List<Value> row = new ArrayList<>();
      int rest = index;
      for (List<Value> factor : factors.reversed()) {
        row.add(factor.get(rest % factor.size()));
        rest /= factor.size();
      }
      rows.add(budget.weigh(Values.tuple(row.reversed())));
    }
    Type type = rows.isEmpty() ? Type.ANY : rows.getFirst().type();
    return collections.stream().anyMatch(factor -> factor.type() instanceof Type.SetOf)
        ? Values.set(type, rows)
        : Values.list(type, rows);
  }
}
