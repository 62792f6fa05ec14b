package dev.davit.http.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.eclipse.jetty.http.HttpStatus;

/** Finds the route for a request. Of the paths that match, the one with most fixed text wins. */
final class Router {
  record Match(Route route, String id) {}

  private record Template(String before, String variable, String after) {
    static Template of(String path) {
      int open = path.indexOf('{');
      int end = path.indexOf('}') + 1;
      return open < 0
          ? new Template(path, "", "")
          : new Template(path.substring(0, open), path.substring(open, end), path.substring(end));
    }

    int fixedLength() {
      return before.length() + after.length();
    }

    /** The part of a path that stands for the variable, still encoded. */
    Optional<String> match(String path) {
      if (path.length() < fixedLength() || !path.startsWith(before) || !path.endsWith(after)) {
        return Optional.empty();
      }
      return Optional.of(path.substring(before.length(), path.length() - after.length()))
          .filter(id -> id.isEmpty() == variable.isEmpty())
          .filter(id -> variable.endsWith("...}") || !id.contains("/"));
    }
  }

  private final List<Map.Entry<Template, Map<String, Route>>> paths;

  Router(List<Route> routes) {
    Map<Template, Map<String, Route>> byPath = new HashMap<>();
    for (Route route : routes) {
      Map<String, Route> methods =
          byPath.computeIfAbsent(Template.of(route.path()), _ -> new TreeMap<>());
      if (methods.put(route.method(), route) != null) {
        throw new IllegalArgumentException("two routes for " + route.method() + " " + route.path());
      }
    }
    paths =
        byPath.entrySet().stream()
            .sorted(Comparator.comparingInt(entry -> -entry.getKey().fixedLength()))
            .toList();
  }

  /** Takes the path as it was sent, so that an encoded slash is never taken for a separator. */
  Match find(String method, String path) {
    for (Map.Entry<Template, Map<String, Route>> entry : paths) {
      Optional<String> id = entry.getKey().match(path);
      if (id.isPresent()) {
        Route route = entry.getValue().get(method.equals("POST") ? "PUT" : method);
        if (route == null) {
          throw new ApiException(
              HttpStatus.METHOD_NOT_ALLOWED_405,
              path + " takes " + String.join(", ", entry.getValue().keySet()) + ", not " + method);
        }
        return new Match(route, decode(id.get()));
      }
    }
    throw ApiException.notFound("route", path);
  }

  private static String decode(String id) {
    try {
      return URLDecoder.decode(id.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException _) {
      throw ApiException.badRequest("the path is not validly encoded: " + id);
    }
  }
}
