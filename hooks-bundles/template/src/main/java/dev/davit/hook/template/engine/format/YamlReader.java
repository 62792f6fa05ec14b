package dev.davit.hook.template.engine.format;

import dev.davit.hook.template.engine.value.Budget;
import dev.davit.hook.template.engine.value.Bytes;
import dev.davit.hook.template.engine.value.Dict;
import dev.davit.hook.template.engine.value.Failure;
import dev.davit.hook.template.engine.value.Nil;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** Reads the first document of some YAML. Keys become strings. */
public final class YamlReader {
  private final ParserImpl events;
  private final Budget budget;
  private final Map<String, Object> anchors = new HashMap<>();

  private YamlReader(ParserImpl events, Budget budget) {
    this.events = events;
    this.budget = budget;
  }

  public static Object read(String text, Budget budget) {
    LoadSettings settings =
        LoadSettings.builder()
            .setCodePointLimit(Integer.MAX_VALUE)
            .setBufferSize(text.length() + 1)
            .build();
    try {
      YamlReader reader =
          new YamlReader(new ParserImpl(settings, new StreamReader(settings, text)), budget);
      return reader.take(Event.ID.StreamStart) && reader.take(Event.ID.DocumentStart)
          ? reader.value(0)
          : Nil.NIL;
    } catch (YamlEngineException | IllegalArgumentException _) {
      // The library's message would quote the text.
      throw new Failure("the text is not valid YAML");
    }
  }

  private boolean take(Event.ID kind) {
    boolean found = events.checkEvent(kind);
    if (found) {
      events.next();
    }
    return found;
  }

  private Object value(int depth) {
    budget.descend(depth);
    Event event = events.next();
    if (event instanceof AliasEvent alias) {
      return Optional.ofNullable(anchors.get(alias.getAlias().getValue()))
          .orElseThrow(() -> new Failure("an alias in the YAML has no anchor"));
    }
    Object value =
        switch (event) {
          case ScalarEvent scalar -> scalar(scalar);
          case Event _ when event.getEventId() == Event.ID.SequenceStart -> sequence(depth + 1);
          default -> mapping(depth + 1);
        };
    ((NodeEvent) event).getAnchor().ifPresent(anchor -> anchors.put(anchor.getValue(), value));
    return value;
  }

  private static Object scalar(ScalarEvent event) {
    String text = event.getValue();
    return switch (event.getTag().orElse("").replace("tag:yaml.org,2002:", "")) {
      case "" -> event.isPlain() ? YamlScalars.resolve(text) : text;
      case "int", "float", "bool", "null" -> YamlScalars.resolve(text);
      case "binary" -> Bytes.text(Base64.getMimeDecoder().decode(text));
      default -> text;
    };
  }

  private List<Object> sequence(int depth) {
    List<Object> items = new ArrayList<>();
    while (!take(Event.ID.SequenceEnd)) {
      items.add(value(depth));
    }
    return items;
  }

  private Dict mapping(int depth) {
    Dict entries = new Dict();
    while (!take(Event.ID.MappingEnd)) {
      String key = Printer.print(value(depth), budget);
      Object value = value(depth);
      if (!key.equals("<<")) {
        entries.put(key, value);
        continue;
      }
      for (Object merged : value instanceof List<?> list ? list.reversed() : List.of(value)) {
        if (!(merged instanceof Dict dict)) {
          throw new Failure("the YAML merges something that is no map");
        }
        budget.steps(dict.size());
        entries.putAll(dict);
      }
    }
    return entries;
  }
}
