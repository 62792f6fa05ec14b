package dev.davit.jobspec.codec;

import dev.davit.api.data.Data;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.EvaluatedAttribute;
import dev.davit.hcl.EvaluatedBlock;
import dev.davit.hcl.Value;
import dev.davit.hcl.ValueException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a body that has no schema here, such as a driver's config, into the form Nomad gives it.
 */
public final class OpaqueBody {
  private static final Pattern OBJECT_LITERAL = Pattern.compile("\\{(?!\\s*for\\s+[^\\s=:])");

  private final Places places;
  private final Diagnostics diagnostics;
  private boolean whole = true;

  public OpaqueBody(Places places, Diagnostics diagnostics) {
    this.places = places;
    this.diagnostics = diagnostics;
  }

  /** Notes the place of each value beneath the given path. */
  public Data read(EvaluatedBlock block, String path) {
    whole &= !block.incomplete();
    Data.Builder data = Data.builder();
    for (EvaluatedAttribute attribute : block.attributes()) {
      places.put(path + "." + attribute.name(), attribute.range());
      data.put(attribute.name(), value(attribute));
    }
    Map<String, List<Data>> nested = new LinkedHashMap<>();
    for (EvaluatedBlock child : block.blocks()) {
      List<Data> siblings = nested.computeIfAbsent(child.type(), _ -> new ArrayList<>());
      String key = path + "." + child.type();
      if (block.attribute(child.type()).isPresent()) {
        diagnostics.warning(
            child.range(), "This block replaces the attribute \"" + child.type() + "\".");
      }
      if (siblings.isEmpty()) {
        places.put(key, child.range());
      }
      places.put(key + "." + siblings.size(), child.range());
      Data body = read(child, key + "." + siblings.size());
      for (String label : child.labels().reversed()) {
        body = Data.EMPTY.with(label, List.of(body));
      }
      siblings.add(body);
    }
    nested.forEach(data::put);
    return data.build();
  }

  /** Whether nothing that was read has been lost to a mistake. */
  public boolean isWhole() {
    return whole;
  }

  private @Nullable Object value(EvaluatedAttribute attribute) {
    whole &= !attribute.value().isFailed();
    try {
      Object value = plain(attribute.value());
      // Nomad takes `a = { ... }` for the block `a { ... }`, but leaves a computed map alone.
      return value instanceof Data
              && OBJECT_LITERAL.matcher(attribute.valueRange().text()).lookingAt()
          ? List.of(value)
          : value;
    } catch (ValueException e) {
      diagnostics.error(attribute.valueRange(), attribute.name() + ": " + e.getMessage());
      whole = false;
      return null;
    }
  }

  /** A value in the types of {@link Data}. */
  public static @Nullable Object plain(Value value) {
    return switch (value) {
      case Value.Text(String text) -> text;
      case Value.Bool(boolean flag) -> flag;
      case Value.Numeric(BigDecimal number) -> number(number);
      case Value.Null _, Value.Failed _ -> null;
      case Value.Sequence sequence -> {
        List<@Nullable Object> items = new ArrayList<>();
        sequence.elements().forEach(element -> items.add(plain(element)));
        yield items;
      }
      case Value.Mapping mapping -> {
        Data.Builder data = Data.builder();
        mapping.entries().forEach((key, entry) -> data.put(key, plain(entry)));
        yield data.build();
      }
    };
  }

  /** A whole number is a {@code Long} however it is written, so that HCL and JSON agree. */
  static Object number(BigDecimal number) {
    double approximate = number.doubleValue();
    if (Double.isInfinite(approximate)) {
      throw new ValueException("The number is too large.");
    }
    if (approximate != Math.rint(approximate) || Math.abs(approximate) > 0x1p63) {
      return approximate;
    }
    // Beyond 2^53 a double drops digits; below, it rounds away what JSON would not carry either.
    if (Math.abs(approximate) < 0x1p53) {
      return (long) approximate;
    }
    return number.toBigInteger().bitLength() < Long.SIZE
        ? (Object) number.longValue()
        : approximate;
  }
}
