package dev.davit.http.server;

import dev.davit.api.data.Data;
import dev.davit.api.http.ApiException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.TokenStreamLocation;

/** Reads JSON objects into {@link Data}. */
public final class Bodies {
  /** Jackson's asides about its own settings, which a sender can do nothing with. */
  private static final Pattern ASIDES =
      Pattern.compile(" \\((start marker|for \\w+ starting) at .*|: enable `.*|, from `[^`]*`");

  private Bodies() {}

  /** Nothing at all counts as an empty object, as does the null that Go's clients send. */
  public static Data parse(byte[] bytes) {
    return switch (value(bytes)) {
      case null -> Data.EMPTY;
      case Data object -> object;
      default -> throw ApiException.badRequest("the body must be a JSON object");
    };
  }

  /** Any JSON value, in the types that {@link Data} holds. */
  public static @Nullable Object value(byte[] bytes) {
    try (JsonParser parser = Json.parser(bytes)) {
      JsonToken first = parser.nextToken();
      Object value = first == null ? null : value(first, parser);
      if (parser.nextToken() != null) {
        throw ApiException.badRequest("the body goes on after its JSON object");
      }
      return value;
    } catch (JacksonException e) {
      TokenStreamLocation at = e.getLocation();
      String place =
          at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
      String cause = ASIDES.matcher(e.getOriginalMessage()).replaceFirst("");
      throw ApiException.badRequest("the body is not valid JSON" + place + ": " + cause);
    }
  }

  private static Data object(JsonParser parser) {
    Data.Builder object = Data.builder();
    Set<String> names = new HashSet<>();
    for (String name = parser.nextName(); name != null; name = parser.nextName()) {
      if (!names.add(name)) {
        throw twice(name);
      }
      object.put(name, value(parser.nextToken(), parser));
    }
    return object.build();
  }

  private static @Nullable Object value(JsonToken token, JsonParser parser) {
    return switch (token) {
      case START_OBJECT -> object(parser);
      case START_ARRAY -> {
        List<@Nullable Object> items = new ArrayList<>();
        for (JsonToken next = parser.nextToken(); !next.isStructEnd(); next = parser.nextToken()) {
          items.add(value(next, parser));
        }
        yield items;
      }
      case VALUE_NUMBER_INT ->
          parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
              ? (Object) parser.getDoubleValue()
              : (Object) parser.getLongValue();
      case VALUE_NUMBER_FLOAT -> parser.getDoubleValue();
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      case VALUE_NULL -> null;
      default -> parser.getString();
    };
  }

  /** Only these fields, under these names. As with Nomad, the case of a name does not matter. */
  public static Data select(Data body, String... fields) {
    Data.Builder selected = Data.builder();
    Set<String> found = new HashSet<>();
    for (String name : body.keys()) {
      Optional<String> field = Stream.of(fields).filter(name::equalsIgnoreCase).findFirst();
      if (field.isPresent()) {
        if (!found.add(field.get())) {
          throw twice(name);
        }
        selected.put(field.get(), body.get(name));
      } else if (isSet(body.get(name))) {
        throw ApiException.badRequest("field \"" + name + "\" is not supported here");
      }
    }
    return selected.build();
  }

  private static boolean isSet(@Nullable Object value) {
    return value != null && !List.of("", false, 0L, List.of(), Data.EMPTY).contains(value);
  }

  private static ApiException twice(String name) {
    return ApiException.badRequest("field \"" + name + "\" is given twice");
  }
}
