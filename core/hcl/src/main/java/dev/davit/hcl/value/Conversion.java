package dev.davit.hcl.value;

import dev.davit.hcl.Type;
import dev.davit.hcl.Value;
import dev.davit.hcl.ValueException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** HCL's conversions between types. */
public final class Conversion {
  private Conversion() {}

  public static Value convert(Value value, Type target) {
    if (value.isFailed() || target.equals(Type.ANY) || value.type().equals(target)) {
      return value;
    }
    if (value.isNull()) {
      return new Value.Null(target);
    }
    return switch (target) {
      case Type.Simple.STRING -> Value.of(string(value));
      case Type.Simple.NUMBER -> Value.of(number(value));
      case Type.Simple.BOOL -> Value.of(bool(value));
      case Type.Simple.ANY -> value;
      case Type.ListOf(Type element) -> {
        List<Value> elements = alike(value.asList(), element);
        yield Values.list(elementType(elements, element, value), elements);
      }
      case Type.SetOf(Type element) -> {
        List<Value> elements = alike(value.asList(), element);
        yield Values.set(elementType(elements, element, value), elements);
      }
      case Type.MapOf(Type element) -> map(value, element);
      case Type.TupleOf(List<Type> types) -> tuple(value, types);
      case Type.ObjectOf(Map<String, Type> types) -> object(value.asMap(), types);
    };
  }

  public static String string(Value value) {
    return switch (value) {
      case Value.Text(String text) -> text;
      case Value.Numeric(BigDecimal number) -> Numbers.print(number);
      case Value.Bool(boolean truth) -> Boolean.toString(truth);
      default -> throw mismatch("a string", value);
    };
  }

  public static BigDecimal number(Value value) {
    return switch (value) {
      case Value.Numeric(BigDecimal number) -> number;
      case Value.Text(String text) -> Numbers.parse(text);
      default -> throw mismatch("a number", value);
    };
  }

  public static boolean bool(Value value) {
    return switch (value) {
      case Value.Bool(boolean truth) -> truth;
      case Value.Text text ->
          switch (text.value()) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            default ->
                throw new ValueException(
                    "Expected true or false, but found " + Values.quote(text.value()) + ".");
          };
      default -> throw mismatch("true or false", value);
    };
  }

  public static ValueException mismatch(String expected, Value found) {
    return new ValueException("Expected " + expected + ", but found " + found.describe() + ".");
  }

  /** Converts all to the given type and, where that leaves a choice, to one and the same type. */
  public static List<Value> alike(Collection<Value> values, Type element) {
    List<Value> converted = new ArrayList<>();
    for (Value value : values) {
      converted.add(convert(value, element));
    }
    Type common =
        Unification.of(converted.stream().map(Value::type).toList())
            .orElseThrow(() -> new ValueException("All elements must be of one type."));
    converted.replaceAll(value -> convert(value, common));
    if (converted.stream().anyMatch(value -> !value.type().equals(converted.getFirst().type()))) {
      throw new ValueException("All elements must be of one type.");
    }
    return converted;
  }

  private static Type elementType(List<Value> elements, Type wanted, Value original) {
    if (!elements.isEmpty()) {
      return elements.getFirst().type();
    }
    List<Type> known = Unification.parts(original.type());
    return wanted.equals(Type.ANY) && !known.isEmpty() ? known.getFirst() : wanted;
  }

  private static Value map(Value value, Type element) {
    List<Value> elements = alike(value.asMap().values(), element);
    Map<String, Value> entries = new HashMap<>();
    for (String key : value.asMap().keySet()) {
      entries.put(key, elements.get(entries.size()));
    }
    return Values.map(elementType(elements, element, value), entries);
  }

  private static Value tuple(Value value, List<Type> types) {
    List<Value> elements = value.asList();
    if (!(value.type() instanceof Type.TupleOf)) {
      throw new ValueException("Expected a tuple, but found " + value.type() + ".");
    }
    if (elements.size() != types.size()) {
      throw new ValueException(
          "Expected " + types.size() + " elements, but found " + elements.size() + ".");
    }
    List<Value> converted = new ArrayList<>();
    for (int i = 0; i < types.size(); i++) {
      converted.add(convert(elements.get(i), types.get(i)));
    }
    return Values.tuple(converted);
  }

  private static Value object(Map<String, Value> entries, Map<String, Type> types) {
    Map<String, Value> converted = new HashMap<>();
    for (Map.Entry<String, Type> attribute : types.entrySet()) {
      String name = attribute.getKey();
      Value value = entries.get(name);
      if (value == null) {
        throw new ValueException("The attribute \"" + name + "\" is required.");
      }
      try {
        converted.put(name, convert(value, attribute.getValue()));
      } catch (ValueException e) {
        throw new ValueException("In \"" + name + "\": " + e.getMessage());
      }
    }
    return Values.object(converted);
  }
}
