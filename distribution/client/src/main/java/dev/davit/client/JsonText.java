package dev.davit.client;

import java.io.InputStream;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/** Between text and {@link Json}, with Jackson's streaming half alone, which starts quickly. */
final class JsonText {
  private static final JsonFactory FACTORY = new JsonFactory();

  private JsonText() {}

  static Json parse(byte[] text) {
    try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text)) {
      if (parser.nextToken() != null) {
        Json json = read(parser);
        if (parser.nextToken() == null) {
          return json;
        }
      }
      throw new IllegalArgumentException("not one JSON value");
    } catch (JacksonException e) {
      throw new IllegalArgumentException("not JSON: " + e.getOriginalMessage(), e);
    }
  }

  static JsonParser parser(InputStream values) {
    return FACTORY.createParser(ObjectReadContext.empty(), values);
  }

  /** Reads the value that starts at the current token, and nothing beyond its end. */
  static Json read(JsonParser parser) {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      Map<String, Json> members = new LinkedHashMap<>();
      for (String name = parser.nextName(); name != null; name = parser.nextName()) {
        parser.nextToken();
        members.put(name, read(parser));
      }
      return new Json(Collections.unmodifiableMap(members));
    } else if (token == JsonToken.START_ARRAY) {
      List<Json> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(read(parser));
      }
      return new Json(Collections.unmodifiableList(items));
    } else if (token == JsonToken.VALUE_NUMBER_INT
        && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
      return new Json(parser.getLongValue());
    } else if (token.isNumeric()) {
      return Json.number(parser.getDecimalValue());
    } else if (token.isBoolean()) {
      return new Json(parser.getBooleanValue());
    }
    return new Json(token == JsonToken.VALUE_NULL ? null : parser.getString());
  }

  static String write(Json json, boolean pretty) {
    StringWriter text = new StringWriter();
    try (JsonGenerator generator =
        FACTORY.createGenerator(pretty ? new Indented() : ObjectWriteContext.empty(), text)) {
      write(json, generator);
    }
    return text.toString();
  }

  private static void write(Json json, JsonGenerator generator) {
    Object value = json.value();
    if (value instanceof Map) {
      generator.writeStartObject();
      json.members().forEach((name, member) -> write(member, generator.writeName(name)));
      generator.writeEndObject();
    } else if (value instanceof List) {
      generator.writeStartArray();
      json.items().forEach(item -> write(item, generator));
      generator.writeEndArray();
    } else if (value instanceof String text) {
      generator.writeString(text);
    } else if (value instanceof Boolean truth) {
      generator.writeBoolean(truth);
    } else if (value == null) {
      generator.writeNull();
    } else {
      generator.writeNumber(value.toString());
    }
  }

  private static final class Indented extends ObjectWriteContext.Base {
    @Override
    public PrettyPrinter getPrettyPrinter() {
      DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
      return new DefaultPrettyPrinter(
              Separators.createDefaultInstance()
                  .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                  .withObjectEmptySeparator("")
                  .withArrayEmptySeparator(""))
          .withArrayIndenter(indenter)
          .withObjectIndenter(indenter);
    }
  }
}
