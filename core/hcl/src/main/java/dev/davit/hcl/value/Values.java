package dev.davit.hcl.value;

import dev.davit.hcl.Type;
import dev.davit.hcl.Value;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes and compares collections. */
public final class Values {
  /** By code point, which is the order of UTF-8 bytes. */
  public static final Comparator<String> TEXT_ORDER = Values::compareText;

  // Unicode's stream-safe form breaks such a run with a joiner. Sorting it takes quadratic time.
  private static final Pattern MANY_MARKS =
      Pattern.compile("[\\p{M}&&[^\u034f]]{30}(?=[\\p{M}&&[^\u034f]])");

  private Values() {}

  public static Value tuple(List<Value> elements) {
    List<Type> types = elements.stream().map(Value::type).toList();
    return new Value.Sequence(new Type.TupleOf(types), List.copyOf(elements));
  }

  public static Value object(Map<String, Value> entries) {
    Map<String, Type> types = new TreeMap<>(TEXT_ORDER);
    entries.forEach((key, value) -> types.put(key, value.type()));
    return new Value.Mapping(
        new Type.ObjectOf(Collections.unmodifiableMap(types)), sorted(entries));
  }

  public static Value list(Type element, List<Value> elements) {
    return new Value.Sequence(new Type.ListOf(element), List.copyOf(elements));
  }

  public static Value strings(Collection<String> elements) {
    return list(Type.STRING, elements.stream().map(Value::of).toList());
  }

  public static Value set(Type element, Collection<Value> elements) {
    Set<Value> distinct = new TreeSet<>(setOrder());
    distinct.addAll(elements);
    return new Value.Sequence(new Type.SetOf(element), List.copyOf(distinct));
  }

  public static Value map(Type element, Map<String, Value> entries) {
    return new Value.Mapping(new Type.MapOf(element), sorted(entries));
  }

  private static Map<String, Value> sorted(Map<String, Value> entries) {
    Map<String, Value> sorted = new TreeMap<>(TEXT_ORDER);
    sorted.putAll(entries);
    return Collections.unmodifiableMap(sorted);
  }

  /** HCL's {@code ==}: nothing is converted, and nulls of all types are equal. */
  public static boolean equal(Value a, Value b) {
    if (a.isNull() || b.isNull()) {
      return a.isNull() && b.isNull();
    }
    return a.type().equals(b.type()) && compare(a, b, Values::sortKey) == 0;
  }

  /** The order of a set, whose elements are of one type. It remembers values: use it briefly. */
  public static Comparator<Value> setOrder() {
    IdentityHashMap<Value, String> keys = new IdentityHashMap<>();
    return (a, b) -> compare(a, b, value -> keys.computeIfAbsent(value, Values::sortKey));
  }

  private static int compare(Value a, Value b, Function<Value, String> key) {
    if (a.isNull() || b.isNull()) {
      return Boolean.compare(a.isNull(), b.isNull());
    }
    return switch (a) {
      case Value.Text(String text) -> compareText(text, b.asString());
      case Value.Numeric(BigDecimal number) ->
          Numbers.shown(number).compareTo(Numbers.shown(b.asNumber()));
      case Value.Bool(boolean truth) -> Boolean.compare(truth, b.asBool());
      case Value.Sequence _, Value.Mapping _ -> compareText(key.apply(a), key.apply(b));
      case Value.Null _, Value.Failed _ -> 0;
    };
  }

  /** Sets of collections are in the order of this text, as they are in Nomad. */
  private static String sortKey(Value value) {
    StringBuilder key = new StringBuilder();
    appendKey(value, key);
    return key.toString();
  }

  private static void appendKey(Value value, StringBuilder key) {
    switch (value) {
      case Value.Text(String text) ->
          key.append('"').append(text.replace("\\", "\\\\").replace("\"", "\\\"")).append('"');
      case Value.Numeric _, Value.Bool _ -> key.append(value.asString());
      case Value.Null _, Value.Failed _ -> key.append('~');
      case Value.Sequence sequence -> appendKeys(sequence.elements(), key);
      case Value.Mapping mapping ->
          appendKeys(
              mapping.entries().entrySet().stream()
                  .flatMap(entry -> Stream.of(new Value.Text(entry.getKey()), entry.getValue()))
                  .toList(),
              key);
    }
  }

  private static void appendKeys(List<Value> parts, StringBuilder key) {
    key.append('[');
    for (Value part : parts) {
      appendKey(part, key);
      key.append(';');
    }
    key.append(']');
  }

  public static String composed(String text) {
    // Nothing below the combining marks changes, and the normalizer is slow to load.
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= 0x300) {
        return Normalizer.normalize(
            MANY_MARKS.matcher(text).replaceAll("$0\u034f"), Normalizer.Form.NFC);
      }
    }
    return text;
  }

  private static int compareText(String a, String b) {
    for (int i = 0; i < a.length() && i < b.length(); i++) {
      if (a.charAt(i) != b.charAt(i)) {
        return Integer.compare(a.codePointAt(i), b.codePointAt(i));
      }
    }
    return Integer.compare(a.length(), b.length());
  }

  /** A user's text, cut short for a message. */
  public static String quote(String text) {
    return "\""
        + (text.length() > 60 ? text.substring(0, 60) + "..." : text).replace("\n", "\\n")
        + "\"";
  }
}
