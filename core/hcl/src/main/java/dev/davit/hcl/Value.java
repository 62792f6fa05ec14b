package dev.davit.hcl;

import dev.davit.hcl.value.Conversion;
import dev.davit.hcl.value.Numbers;
import dev.davit.hcl.value.Values;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/**
 * What an expression evaluates to. The {@code as} methods convert as HCL does, and throw {@link
 * ValueException} where it cannot, null included.
 */
public sealed interface Value extends ValueConstants {

  Type type();

  /** A string. */
  record Text(String value) implements Value {
    @Override
    public Type type() {
      return Type.STRING;
    }
  }

  /** A number, with no trailing zeros so that equal numbers are equal records. */
  record Numeric(BigDecimal value) implements Value {
    public Numeric {
      value = Numbers.normalize(value);
    }

    @Override
    public Type type() {
      return Type.NUMBER;
    }
  }

  /** True or false. */
  record Bool(boolean value) implements Value {
    @Override
    public Type type() {
      return Type.BOOL;
    }
  }

  /** The absence of a value. */
  record Null(Type type) implements Value {}

  /** A list, a set or a tuple. A set's elements are distinct and sorted. */
  record Sequence(Type type, List<Value> elements) implements Value {}

  /** A map or an object, in the order of its keys. */
  record Mapping(Type type, Map<String, Value> entries) implements Value {}

  /** See {@link #FAILED}. */
  record Failed() implements Value {
    @Override
    public Type type() {
      return Type.ANY;
    }
  }

  /** Composes accents with their letters (NFC), as HCL does with every string. */
  static Value of(String text) {
    return new Text(Values.composed(text));
  }

  static Value of(boolean truth) {
    return new Bool(truth);
  }

  static Value of(long number) {
    return new Numeric(BigDecimal.valueOf(number));
  }

  static Value of(BigDecimal number) {
    return new Numeric(number);
  }

  static Value tuple(List<Value> elements) {
    return Values.tuple(elements);
  }

  static Value object(Map<String, Value> entries) {
    return Values.object(entries);
  }

  default boolean isNull() {
    return this instanceof Null;
  }

  default boolean isFailed() {
    return this instanceof Failed;
  }

  /** Converts to a type. Null converts to every type. */
  default Value convert(Type target) {
    return Conversion.convert(this, target);
  }

  default String asString() {
    return Conversion.string(this);
  }

  default BigDecimal asNumber() {
    return Conversion.number(this);
  }

  default long asLong() {
    return Numbers.whole(asNumber());
  }

  default boolean asBool() {
    return Conversion.bool(this);
  }

  default List<Value> asList() {
    if (this instanceof Sequence sequence) {
      return sequence.elements();
    }
    throw Conversion.mismatch("a list", this);
  }

  default Map<String, Value> asMap() {
    if (this instanceof Mapping mapping) {
      return mapping.entries();
    }
    throw Conversion.mismatch("a map", this);
  }

  /** Such as "a string" or "null", for messages. */
  default String describe() {
    return switch (this) {
      case Text _ -> "a string";
      case Numeric _ -> "a number";
      case Bool _ -> "a bool";
      case Null _ -> "null";
      case Sequence _ -> type() instanceof Type.SetOf ? "a set" : "a list";
      case Mapping _ -> "a map";
      case Failed _ -> "an invalid value";
    };
  }
}
