package dev.davit.hcl.value;

import dev.davit.hcl.Limits;
import dev.davit.hcl.Type;
import dev.davit.hcl.Value;
import java.util.Map;

/** Bounds the time and memory of one evaluation. A unit is about one character produced. */
public final class Budget {
  /** The cost of one value, apart from its characters. */
  public static final int ELEMENT = 32;

  private long left = Limits.BUDGET;

  /** Ends the whole evaluation: {@code try} and {@code can} do not catch it. */
  public static final class Exceeded extends RuntimeException {
    private final String reason;

    public Exceeded(String reason) {
      super(reason, null, false, false);
      this.reason = reason;
    }

    public String reason() {
      return reason;
    }
  }

  public void spend(long units) {
    if (units > left) {
      throw new Exceeded(
          "The file expands past the evaluation limit, of about a million values or "
              + (Limits.BUDGET >> 20)
              + " million characters.");
    }
    left -= Math.max(0, units);
  }

  /** Pays for a value in full, shared parts each time, which bounds any later walk over it. */
  public Value weigh(Value value) {
    weigh(value, 0);
    return value;
  }

  private void weigh(Value value, int depth) {
    element(depth);
    switch (value) {
      case Value.Text text -> spend(text.value().length());
      case Value.Numeric number ->
          spend(number.value().precision() + Math.abs((long) number.value().scale()));
      case Value.Sequence sequence when !sequence.elements().isEmpty() -> {
        for (Value element : sequence.elements()) {
          weigh(element, depth + 1);
        }
      }
      case Value.Mapping mapping when !mapping.entries().isEmpty() -> {
        for (Map.Entry<String, Value> entry : mapping.entries().entrySet()) {
          spend(ELEMENT + (long) entry.getKey().length());
          weigh(entry.getValue(), depth + 1);
        }
      }
      default -> weighParts(value.type(), depth);
    }
  }

  // A null or an empty collection is small, but its type need not be.
  private void weighParts(Type type, int depth) {
    for (Type part : Unification.parts(type)) {
      element(depth + 1);
      weighParts(part, depth + 1);
    }
  }

  /** Pays for one value at a depth of nesting. */
  public void element(int depth) {
    spend(ELEMENT);
    if (depth > Limits.DEPTH) {
      throw new Exceeded("A value is nested deeper than the limit of " + Limits.DEPTH + ".");
    }
  }
}
