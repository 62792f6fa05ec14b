package dev.davit.hcl.eval;

import dev.davit.hcl.Type;
import dev.davit.hcl.Value;
import dev.davit.hcl.value.Conversion;
import java.util.ArrayList;
import java.util.List;

/** One turn of a loop over a collection. */
record Element(Value key, Value value) {
  static List<Element> all(Value collection) {
    List<Element> elements = new ArrayList<>();
    switch (collection) {
      case Value.Sequence sequence -> {
        for (Value value : sequence.elements()) {
          elements.add(
              new Element(
                  sequence.type() instanceof Type.SetOf ? value : Value.of(elements.size()),
                  value));
        }
      }
      case Value.Mapping mapping ->
          mapping
              .entries()
              .forEach((key, value) -> elements.add(new Element(Value.of(key), value)));
      default -> throw Conversion.mismatch("a list or a map", collection);
    }
    return elements;
  }
}
