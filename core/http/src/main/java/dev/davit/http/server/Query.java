package dev.davit.http.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.http.ApiException;
import java.util.List;
import java.util.Set;
import org.eclipse.jetty.util.Fields;
import org.eclipse.jetty.util.UrlEncoded;
import org.jspecify.annotations.Nullable;

/** A request's query parameters. Each getter refuses a value that it cannot read, naming it. */
final class Query {
  /** Clients put these on every call. Reads are never stale, so that one asks for nothing. */
  private static final Set<String> EVERYWHERE = Set.of("namespace", "region", "stale", "pretty");

  /** Clients send these for options that they leave off. */
  private static final Set<String> UNSET = Set.of("", "false", "0");

  private final Fields fields = new Fields(true);

  Query(@Nullable String encoded, Set<String> taken) {
    try {
      UrlEncoded.decodeTo(encoded == null ? "" : encoded, fields::add, UTF_8);
    } catch (IllegalArgumentException _) {
      throw ApiException.badRequest("the query is not validly encoded");
    }
    for (Fields.Field parameter : fields) {
      String name = parameter.getName();
      if (!EVERYWHERE.contains(name)
          && !taken.contains(name)
          && !UNSET.containsAll(parameter.getValues())) {
        throw ApiException.badRequest("query parameter \"" + name + "\" is not supported here");
      }
    }
  }

  List<String> texts(String name) {
    return List.copyOf(fields.getValuesOrEmpty(name));
  }

  String text(String name, String fallback) {
    List<String> values = fields.getValuesOrEmpty(name);
    if (values.stream().distinct().count() > 1) {
      throw ApiException.badRequest("query parameter \"" + name + "\" has several values");
    }
    return values.isEmpty() || values.getFirst().isEmpty() ? fallback : values.getFirst();
  }

  boolean flag(String name, boolean fallback) {
    return switch (text(name, "")) {
      case "" -> fallback;
      case "true", "True", "TRUE", "t", "T", "1" -> true;
      case "false", "False", "FALSE", "f", "F", "0" -> false;
      default -> throw invalid(name, "true or false");
    };
  }

  long count(String name) {
    String value = text(name, "0");
    if (value.length() > 18 || !value.chars().allMatch(c -> c >= '0' && c <= '9')) {
      throw invalid(name, "a whole number, 0 or more");
    }
    return Long.parseLong(value);
  }

  ApiException invalid(String name, String expected) {
    return ApiException.badRequest(
        "query parameter \"%s\" must be %s, not \"%s\"".formatted(name, expected, text(name, "")));
  }

  boolean wantsIndenting() {
    return fields.get("pretty") != null && flag("pretty", true);
  }
}
