package dev.davit.hcl.value;

import dev.davit.hcl.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Finds the one type to which several can be converted. */
public final class Unification {
  private Unification() {}

  public static Optional<Type> of(List<Type> given) {
    List<Type> types = given.stream().filter(type -> !type.equals(Type.ANY)).toList();
    if (types.isEmpty()) {
      return Optional.of(Type.ANY);
    }
    Type first = types.getFirst();
    if (types.stream().allMatch(first::equals)) {
      return Optional.of(first);
    }
    if (types.stream().allMatch(Type.Simple.class::isInstance)) {
      return types.contains(Type.STRING) ? Optional.of(Type.STRING) : Optional.empty();
    }
    if (types.stream().allMatch(type -> sameShape(first, type))) {
      return partByPart(types);
    }
    if (types.stream()
        .anyMatch(type -> type instanceof Type.Simple || keyed(type) != keyed(first))) {
      return Optional.empty();
    }
    Optional<Type> element = of(types.stream().flatMap(type -> parts(type).stream()).toList());
    if (keyed(first)) {
      return element.map(Type.MapOf::new);
    }
    boolean set =
        types.stream().anyMatch(Type.SetOf.class::isInstance)
            && types.stream().noneMatch(Type.ListOf.class::isInstance);
    return set ? element.map(Type.SetOf::new) : element.map(Type.ListOf::new);
  }

  /** The types directly inside a type. */
  public static List<Type> parts(Type type) {
    return switch (type) {
      case Type.Simple _ -> List.of();
      case Type.ListOf(Type element) -> List.of(element);
      case Type.SetOf(Type element) -> List.of(element);
      case Type.MapOf(Type element) -> List.of(element);
      case Type.TupleOf(List<Type> elements) -> elements;
      case Type.ObjectOf(Map<String, Type> attributes) -> List.copyOf(attributes.values());
    };
  }

  private static boolean keyed(Type type) {
    return type instanceof Type.MapOf || type instanceof Type.ObjectOf;
  }

  private static boolean sameShape(Type a, Type b) {
    if (a instanceof Type.ObjectOf first && b instanceof Type.ObjectOf second) {
      return first.attributes().keySet().equals(second.attributes().keySet());
    }
    return a instanceof Type.TupleOf
        && b instanceof Type.TupleOf
        && parts(a).size() == parts(b).size();
  }

  private static Optional<Type> partByPart(List<Type> types) {
    List<List<Type>> rows = types.stream().map(Unification::parts).toList();
    List<Type> unified = new ArrayList<>();
    for (int i = 0; i < rows.getFirst().size(); i++) {
      int column = i;
      Optional<Type> part = of(rows.stream().map(row -> row.get(column)).toList());
      if (part.isEmpty()) {
        return part;
      }
      unified.add(part.get());
    }
    if (types.getFirst() instanceof Type.ObjectOf object) {
      Map<String, Type> attributes = new TreeMap<>(Values.TEXT_ORDER);
      object
          .attributes()
          .keySet()
          .forEach(name -> attributes.put(name, unified.get(attributes.size())));
      return Optional.of(new Type.ObjectOf(attributes));
    }
    return Optional.of(new Type.TupleOf(unified));
  }
}
