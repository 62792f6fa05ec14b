package dev.davit.console;

import dev.davit.api.http.ApiException;
import dev.davit.api.http.Reply;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.osgi.service.component.annotations.Component;

/** The console's files. They hold nothing of the cluster's, so they need no token. */
@Component
public final class ConsoleRoutes implements RouteProvider {
  private static final Pattern ASSET = Pattern.compile("(?:[a-z]+/)?[a-z-]+\\.(js|css|svg)");
  private static final Map<String, String> TYPES =
      Map.of("js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");

  /** Only the template library may turn text into markup, and it does so only with our own. */
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'; trusted-types lit-html";

  @Override
  public List<Route> routes() {
    return List.of(
        Route.get("/", Role.PUBLIC, "Go to the web console", _ -> redirect()),
        page("/ui"),
        page("/ui/"),
        page("/ui/{address...}"),
        Route.get(
            "/ui/assets/{file...}",
            Role.PUBLIC,
            "Send a file of the web console",
            request -> asset(request.path("file"))));
  }

  private static Reply redirect() {
    return Reply.empty().withStatus(307).withHeader("Location", "/ui/");
  }

  /** Every page is the same file, whose script reads the address. */
  private static Route page(String path) {
    return Route.get(
            path, Role.PUBLIC, "Show the web console", _ -> file("index.html", "text/html"))
        .taking("filter", "node", "ott", "page", "path", "stream", "task");
  }

  private static Reply asset(String name) throws IOException {
    Matcher known = ASSET.matcher(name);
    if (!known.matches()) {
      throw ApiException.notFound("file", name);
    }
    return file(name, TYPES.getOrDefault(known.group(1), ""));
  }

  private static Reply file(String name, String type) throws IOException {
    try (InputStream content = ConsoleRoutes.class.getResourceAsStream("/web/" + name)) {
      if (content == null) {
        throw ApiException.notFound("file", name);
      }
      return Reply.bytes(type + "; charset=utf-8", content.readAllBytes())
          .withHeader("Content-Security-Policy", POLICY)
          .withHeader("Referrer-Policy", "no-referrer")
          .withHeader("Cache-Control", "no-cache");
    }
  }
}
