package dev.davit.hook.template.engine.format;

import dev.davit.hook.template.engine.value.Budget;
import dev.davit.hook.template.engine.value.Dict;
import dev.davit.hook.template.engine.value.Failure;
import dev.davit.hook.template.engine.value.Nil;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Reads JSON. As in Go, every number becomes a float. */
public final class JsonReader {
  private static final JsonFactory FACTORY =
      JsonFactory.builder().disable(JsonFactory.Feature.CANONICALIZE_PROPERTY_NAMES).build();

  private JsonReader() {}

  public static Object read(String text, Budget budget) {
    try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text)) {
      parser.nextToken();
      Object value = value(parser, budget, 0);
      if (parser.nextToken() != null) {
        throw new Failure("the text goes on after its JSON value");
      }
      return value;
    } catch (JacksonException e) {
      // The library's message would quote the text.
      String where = e.getLocation() == null ? "" : " in its line " + e.getLocation().getLineNr();
      throw new Failure("the text is not valid JSON" + where);
    }
  }

  private static Object value(JsonParser parser, Budget budget, int depth) {
    budget.descend(depth);
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        Dict dict = new Dict();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
          String key = parser.currentName();
          parser.nextToken();
          dict.put(key, value(parser, budget, depth + 1));
        }
        yield dict;
      }
      case START_ARRAY -> {
        List<Object> list = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          list.add(value(parser, budget, depth + 1));
        }
        yield list;
      }
      case VALUE_STRING -> parser.getString();
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getDoubleValue();
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      case VALUE_NULL -> Nil.NIL;
      case null, default -> throw new Failure("the text holds no JSON value");
    };
  }
}
