package dev.davit.http.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.http.ApiException;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A route's path. It matches paths as they were sent, so an encoded slash separates nothing. */
final class PathPattern {
  private static final String MANY = "...}";

  private final List<String> segments;
  private final int many;
  private final String outline;
  private final int precedence;

  PathPattern(String path) {
    segments = split(path);
    many =
        IntStream.range(0, segments.size())
            .filter(i -> segments.get(i).endsWith(MANY))
            .findFirst()
            .orElse(-1);
    StringBuilder text = new StringBuilder();
    int fixed = 0;
    for (String segment : segments) {
      boolean variable = segment.startsWith("{");
      text.append(segment.endsWith(MANY) ? "**" : variable ? "*" : segment).append('/');
      fixed += 1 + (variable ? 0 : segment.length());
    }
    outline = text.toString();
    precedence = 2 * fixed + (many < 0 ? 1 : 0);
  }

  static List<String> split(String path) {
    return List.of(path.split("/", -1));
  }

  /** The same for paths that differ only in the names of their variables. */
  String outline() {
    return outline;
  }

  /** Grows with its fixed text. Of two with as much, the one that takes less is higher. */
  int precedence() {
    return precedence;
  }

  Optional<Map<String, String>> match(List<String> path) {
    int extra = path.size() - segments.size();
    if (extra < 0 || (extra > 0 && many < 0)) {
      return Optional.empty();
    }
    Map<String, String> variables = new HashMap<>();
    int next = 0;
    for (int i = 0; i < segments.size(); i++) {
      String segment = segments.get(i);
      String text =
          i == many ? String.join("/", path.subList(next, next + extra + 1)) : path.get(next);
      next += i == many ? extra + 1 : 1;
      if (segment.startsWith("{") && !text.isEmpty()) {
        variables.put(segment.substring(1, segment.length() - (i == many ? 4 : 1)), text);
      } else if (!segment.equals(text)) {
        return Optional.empty();
      }
    }
    variables.replaceAll((_, text) -> decode(text));
    return Optional.of(variables);
  }

  private static String decode(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException _) {
      throw ApiException.badRequest("the path is not validly encoded: " + text);
    }
  }
}
