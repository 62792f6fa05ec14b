package dev.davit.jobspec.codec;

import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Range;
import dev.davit.hcl.Source;
import dev.davit.hcl.ValueException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;

/**
 * A JSON value with its place.
 *
 * @param value a String, Long, Double, Boolean, {@link Items}, {@link Members} or null
 * @param range starts at the value's name, if it has one
 */
record Json(@Nullable Object value, Range range) {
  private static final int DEEPEST = 200;
  private static final int MOST_TOKENS = 1_000_000;
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(DEEPEST)
                  .maxTokenCount(MOST_TOKENS)
                  .build())
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .build();

  record Items(List<Json> items) {}

  record Members(Map<String, Json> members) {}

  static Optional<Json> parse(Source source, Diagnostics diagnostics) {
    try (JsonParser parser =
        FACTORY.createParser(ObjectReadContext.empty(), source.text().toCharArray())) {
      try {
        parser.nextToken();
        Json root = read(parser, source, offset(parser.currentTokenLocation(), source));
        if (parser.nextToken() == null) {
          return Optional.of(root);
        }
        diagnostics.error(
            at(parser.currentTokenLocation(), source), "Text follows the end of the JSON.");
      } catch (JacksonException e) {
        // What follows these words speaks of the parser's own options and state.
        String reason =
            e.getOriginalMessage()
                .split(" \\((start marker|for |not recog)|, from `|: enable ", 2)[0];
        TokenStreamLocation location =
            e.getLocation() == null ? parser.currentLocation() : e.getLocation();
        diagnostics.error(at(location, source), "This is not valid JSON. " + reason);
      } catch (ValueException | NumberFormatException e) {
        diagnostics.error(at(parser.currentTokenLocation(), source), "The number is too large.");
      }
      return Optional.empty();
    }
  }

  private static Json read(JsonParser parser, Source source, int start) {
    JsonToken token = parser.currentToken();
    if (!token.isStructStart()) {
      Object scalar = scalar(parser);
      return new Json(scalar, source.range(start, offset(parser.currentLocation(), source)));
    }
    Range opening = source.range(start, offset(parser.currentLocation(), source));
    if (token == JsonToken.START_ARRAY) {
      List<Json> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(read(parser, source, offset(parser.currentTokenLocation(), source)));
      }
      return new Json(new Items(items), opening);
    }
    Map<String, Json> members = new LinkedHashMap<>();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String name = parser.currentName();
      int nameStart = offset(parser.currentTokenLocation(), source);
      parser.nextToken();
      members.put(name, read(parser, source, nameStart));
    }
    return new Json(new Members(members), opening);
  }

  private static @Nullable Object scalar(JsonParser parser) {
    return switch (parser.currentToken()) {
      case VALUE_STRING -> parser.getString();
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> OpaqueBody.number(parser.getDecimalValue());
      case VALUE_TRUE -> true;
      case VALUE_FALSE -> false;
      default -> null;
    };
  }

  private static int offset(TokenStreamLocation location, Source source) {
    return Math.clamp(location.getCharOffset(), 0, source.text().length());
  }

  private static Range at(TokenStreamLocation location, Source source) {
    return source.range(offset(location, source), offset(location, source));
  }

  /** Whether it says no more than leaving it out would. */
  boolean isZero() {
    return switch (value) {
      case null -> true;
      case Items(List<Json> items) -> items.isEmpty();
      case Members(Map<String, Json> members) -> members.isEmpty();
      default -> Node.isZero(value);
    };
  }

  String describe() {
    return switch (value) {
      case null -> "null";
      case String _ -> "a string";
      case Boolean _ -> "a bool";
      case Items _ -> "a list";
      case Members _ -> "an object";
      default -> "the number " + value;
    };
  }
}
