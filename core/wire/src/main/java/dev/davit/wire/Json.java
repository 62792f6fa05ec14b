package dev.davit.wire;

import dev.davit.api.data.Data;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/**
 * Between JSON and {@link Data}. The reason for a failure is dropped, as it would quote the text.
 */
public final class Json {
  private static final JsonFactory FACTORY = new JsonFactory();

  private final @Nullable Object nullAs;
  private final Function<String, Object> inexact;

  private Json(@Nullable Object nullAs, Function<String, Object> inexact) {
    this.nullAs = nullAs;
    this.inexact = inexact;
  }

  /** Empty unless it is an object. */
  public static Optional<Data> readObject(byte[] text) {
    return read(text).filter(Data.class::isInstance).map(Data.class::cast);
  }

  /** Empty if it is null or no JSON. A null member is left out. */
  public static Optional<Object> read(byte[] text) {
    return read(text, null, Double::valueOf);
  }

  /** With what stands for a null, and for a number that is no {@code long}. */
  public static Optional<Object> read(
      byte[] text, @Nullable Object nullAs, Function<String, Object> inexact) {
    try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text)) {
      return parser.nextToken() == null
          ? Optional.empty()
          : Optional.ofNullable(new Json(nullAs, inexact).value(parser));
    } catch (JacksonException _) {
      return Optional.empty();
    }
  }

  private Data object(JsonParser parser) {
    Data.Builder members = Data.builder();
    for (String name = parser.nextName(); name != null; name = parser.nextName()) {
      parser.nextToken();
      members.put(name, value(parser));
    }
    return members.build();
  }

  private List<@Nullable Object> array(JsonParser parser) {
    List<@Nullable Object> items = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      items.add(value(parser));
    }
    return items;
  }

  private @Nullable Object value(JsonParser parser) {
    return switch (parser.currentToken()) {
      case START_OBJECT -> object(parser);
      case START_ARRAY -> array(parser);
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      case VALUE_NULL -> nullAs;
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number(parser.getString());
      default -> parser.getString();
    };
  }

  private Object number(String text) {
    try {
      return Long.parseLong(text);
    } catch (NumberFormatException _) {
      return inexact.apply(text);
    }
  }

  public static byte[] write(Data data) {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    try (JsonGenerator generator = FACTORY.createGenerator(ObjectWriteContext.empty(), text)) {
      write(data, generator);
    }
    return text.toByteArray();
  }

  private static void write(@Nullable Object value, JsonGenerator generator) {
    switch (value) {
      case null -> generator.writeNull();
      case Data data -> {
        generator.writeStartObject();
        data.keys().forEach(name -> write(data.get(name), generator.writeName(name)));
        generator.writeEndObject();
      }
      case List<?> items -> {
        generator.writeStartArray();
        items.forEach(item -> write(item, generator));
        generator.writeEndArray();
      }
      case Boolean truth -> generator.writeBoolean(truth);
      case Number number -> generator.writeNumber(number.toString());
      default -> generator.writeString(value.toString());
    }
  }
}
