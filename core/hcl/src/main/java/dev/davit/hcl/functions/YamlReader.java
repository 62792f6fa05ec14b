package dev.davit.hcl.functions;

import dev.davit.hcl.Limits;
import dev.davit.hcl.Type;
import dev.davit.hcl.Value;
import dev.davit.hcl.ValueException;
import dev.davit.hcl.value.Budget;
import dev.davit.hcl.value.Numbers;
import dev.davit.hcl.value.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** Builds values from a YAML parser's events, so that depth and aliases are within the budget. */
final class YamlReader {
  private static final String STANDARD_TAG = "tag:yaml.org,2002:";
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(\\.\\d++|\\d++(\\.\\d*+)?)([eE][-+]?\\d++)?");
  private static final Pattern RADIX = Pattern.compile("0x\\p{XDigit}{1,16}|0o[0-7]{1,22}");
  private static final Pattern TIMESTAMP =
      Pattern.compile(
          "(\\d{4})-(\\d\\d?)-(\\d\\d?)(?:([Tt ])(\\d\\d?):(\\d\\d?):(\\d\\d?)(?:\\.\\d+)?(Z|[-+]\\d\\d:\\d\\d)?)?");

  private final Parser events;
  private final Budget budget;
  private final Map<String, Value> anchors = new HashMap<>();

  private YamlReader(Parser events, Budget budget) {
    this.events = events;
    this.budget = budget;
  }

  static Value read(String text, Budget budget) {
    LoadSettings settings =
        LoadSettings.builder()
            .setLabel("the YAML")
            .setCodePointLimit(Limits.FILE_BYTES)
            .setBufferSize(text.length() + 1)
            .build();
    try {
      return new YamlReader(new ParserImpl(settings, new StreamReader(settings, text)), budget)
          .document();
    } catch (YamlEngineException | IllegalArgumentException e) {
      throw new ValueException(
          "The text is not valid YAML: " + Objects.toString(e.getMessage(), "").strip());
    }
  }

  private Value document() {
    if (accept(Event.ID.StreamStart) && accept(Event.ID.DocumentStart)) {
      Value value = value(0);
      if (accept(Event.ID.DocumentEnd) && accept(Event.ID.StreamEnd)) {
        return value;
      }
    }
    throw new ValueException("The text must hold exactly one YAML document.");
  }

  private boolean accept(Event.ID kind) {
    boolean found = events.checkEvent(kind);
    if (found) {
      events.next();
    }
    return found;
  }

  private Value value(int depth) {
    budget.element(depth);
    Event event = events.next();
    if (event instanceof AliasEvent alias) {
      Value anchored = anchors.get(alias.getAlias().getValue());
      if (anchored == null) {
        throw new ValueException(
            "The alias *" + alias.getAlias().getValue() + " has no finished anchor before it.");
      }
      return budget.weigh(anchored);
    }
    Value value =
        event instanceof ScalarEvent scalar
            ? scalar(scalar)
            : event.getEventId() == Event.ID.SequenceStart
                ? sequence(depth + 1)
                : mapping(depth + 1);
    if (event instanceof NodeEvent node) {
      node.getAnchor().ifPresent(anchor -> anchors.put(anchor.getValue(), value));
    }
    return value;
  }

  private Value sequence(int depth) {
    List<Value> elements = new ArrayList<>();
    while (!accept(Event.ID.SequenceEnd)) {
      elements.add(value(depth));
    }
    return Values.tuple(elements);
  }

  private Value mapping(int depth) {
    Map<String, Value> entries = new HashMap<>();
    while (!accept(Event.ID.MappingEnd)) {
      boolean merges =
          events.peekEvent() instanceof ScalarEvent key
              && key.isPlain()
              && key.getValue().equals("<<");
      String key = value(depth).asString();
      Value value = value(depth);
      entries.putAll(merges ? value.asMap() : Map.of(key, value));
    }
    return Values.object(entries);
  }

  private static Value scalar(ScalarEvent event) {
    String text = event.getValue();
    if (event.getScalarStyle() == ScalarStyle.SINGLE_QUOTED
        || event.getScalarStyle() == ScalarStyle.DOUBLE_QUOTED) {
      return Value.of(text);
    }
    return switch (event.getTag().orElse("").replace(STANDARD_TAG, "!!")) {
      case "" -> event.isPlain() ? plain(text) : Value.of(text);
      case "!", "!!str", "!!binary" -> Value.of(text);
      case "!!int", "!!float" -> plain(text).convert(Type.NUMBER);
      case "!!bool" -> plain(text).convert(Type.BOOL);
      case "!!null" -> Value.NULL;
      case "!!timestamp" -> plain(text);
      default ->
          throw new ValueException("The tag " + event.getTag().orElse("") + " is not supported.");
    };
  }

  private static Value plain(String text) {
    return switch (text) {
      case "", "~", "null", "Null", "NULL" -> Value.NULL;
      case "y", "Y", "yes", "Yes", "YES", "on", "On", "ON", "true", "True", "TRUE" ->
          Value.of(true);
      case "n", "N", "no", "No", "NO", "off", "Off", "OFF", "false", "False", "FALSE" ->
          Value.of(false);
      default -> {
        if (RADIX.matcher(text).matches()) {
          yield Value.of(
              new BigDecimal(new BigInteger(text.substring(2), text.charAt(1) == 'x' ? 16 : 8)));
        }
        yield DECIMAL.matcher(text).matches()
            ? Value.of(Numbers.parse(text))
            : Value.of(timestamp(text));
      }
    };
  }

  /** A date or a time comes out in RFC 3339 form, and any other text as it is. */
  private static String timestamp(String text) {
    Matcher parts = TIMESTAMP.matcher(text);
    if (!parts.matches()) {
      return text;
    }
    IntUnaryOperator field = i -> parts.group(i) == null ? 0 : Integer.parseInt(parts.group(i));
    String separator = Objects.requireNonNullElse(parts.group(4), " ");
    String zone = parts.group(8);
    if (separator.equals(" ") != (zone == null)) {
      return text;
    }
    try {
      return LocalDate.of(field.applyAsInt(1), field.applyAsInt(2), field.applyAsInt(3))
          .atTime(field.applyAsInt(5), field.applyAsInt(6), field.applyAsInt(7))
          .atOffset(zone == null ? ZoneOffset.UTC : ZoneOffset.of(zone))
          .format(DateTimeFormatter.ISO_OFFSET_DATE_TIME);
    } catch (DateTimeException e) {
      return text;
    }
  }
}
