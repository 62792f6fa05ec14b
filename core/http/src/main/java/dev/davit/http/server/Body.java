package dev.davit.http.server;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.TokenStreamLocation;

/** The top level of a JSON object. As with Nomad, the case of a name does not matter. */
public final class Body {
  /** A value's first token, the text of a scalar, and whether it differs from its type's zero. */
  private record Field(JsonToken token, String text, boolean set) {}

  private final byte[] bytes;
  private final Map<String, Field> fields = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  Body(byte[] bytes, List<String> known) {
    this.bytes = bytes;
    try (JsonParser parser = Json.parser(bytes)) {
      readObject(parser);
    } catch (JacksonException e) {
      TokenStreamLocation at = e.getLocation();
      String place =
          at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
      throw ApiException.badRequest(
          "the body is not valid JSON" + place + ": " + e.getOriginalMessage());
    }
    fields.forEach(
        (name, field) -> {
          if (field.set() && known.stream().noneMatch(name::equalsIgnoreCase)) {
            throw ApiException.badRequest("field \"" + name + "\" is not supported here");
          }
        });
  }

  private void readObject(JsonParser parser) {
    JsonToken first = parser.nextToken();
    if (first == null) {
      return;
    }
    if (first != JsonToken.START_OBJECT) {
      throw ApiException.badRequest("the body must be a JSON object");
    }
    for (String name = parser.nextName(); name != null; name = parser.nextName()) {
      if (fields.put(name, readValue(parser)) != null) {
        throw ApiException.badRequest("field \"" + name + "\" is given twice");
      }
    }
    if (parser.nextToken() != null) {
      throw ApiException.badRequest("the body goes on after its JSON object");
    }
  }

  private static Field readValue(JsonParser parser) {
    JsonToken token = parser.nextToken();
    if (token.isScalarValue()) {
      String text = parser.getString();
      List<String> zeros =
          token == JsonToken.VALUE_STRING ? List.of("") : List.of("null", "false", "0");
      return new Field(token, text, !zeros.contains(text));
    }
    boolean set = false;
    while (!parser.nextToken().isStructEnd()) {
      set = true;
      parser.skipChildren();
    }
    return new Field(token, "", set);
  }

  /** All of it, as it was sent. */
  public byte[] bytes() {
    return bytes;
  }

  /** Empty if it is absent. */
  public String text(String name) {
    return value(name, "text", JsonToken.VALUE_STRING);
  }

  public boolean flag(String name) {
    return value(name, "true or false", JsonToken.VALUE_TRUE, JsonToken.VALUE_FALSE).equals("true");
  }

  public void requireObject(String name) {
    Field field = fields.get(name);
    if (field == null || field.token() != JsonToken.START_OBJECT) {
      throw ApiException.badRequest("the body needs an object in its field \"" + name + "\"");
    }
  }

  private String value(String name, String expected, JsonToken... tokens) {
    Field field = fields.get(name);
    if (field == null || field.token() == JsonToken.VALUE_NULL) {
      return "";
    }
    if (!List.of(tokens).contains(field.token())) {
      throw ApiException.badRequest("field \"" + name + "\" must be " + expected);
    }
    return field.text();
  }
}
