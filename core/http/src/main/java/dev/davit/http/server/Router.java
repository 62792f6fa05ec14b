package dev.davit.http.server;

import dev.davit.api.http.ApiException;
import dev.davit.api.http.EventTopic;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.jetty.http.HttpStatus;

/** The routes of the moment. Of the paths that match a request, the most exact one wins. */
public class Router {
  record Match(Route route, Offer offer, Map<String, String> variables) {}

  private record Entry(Route route, PathPattern path, Offer offer) {}

  private record Resource(PathPattern path, Map<String, Entry> methods) {}

  private final Map<RouteProvider, Offer> offers = new LinkedHashMap<>();
  private volatile List<Resource> resources = List.of();

  public void add(RouteProvider provider) {
    Offer offer = new Offer(provider);
    synchronized (offers) {
      offers.put(provider, offer);
      arrange();
    }
  }

  /** Interrupts the provider's calls, but does not wait for them. */
  public void remove(RouteProvider provider) {
    synchronized (offers) {
      Offer offer = offers.remove(provider);
      if (offer != null) {
        arrange();
        offer.withdraw();
      }
    }
  }

  private void arrange() {
    Map<String, Resource> byOutline = new TreeMap<>();
    for (Offer offer : offers.values()) {
      for (Route route : offer.routes()) {
        PathPattern path = new PathPattern(route.path());
        byOutline
            .computeIfAbsent(path.outline(), _ -> new Resource(path, new TreeMap<>()))
            .methods()
            .putIfAbsent(route.method(), new Entry(route, path, offer));
      }
    }
    resources =
        byOutline.values().stream()
            .map(resource -> Map.entry(-resource.path().precedence(), resource))
            .sorted(Map.Entry.comparingByKey())
            .map(Map.Entry::getValue)
            .toList();
  }

  /** By path and method. */
  public List<Route> routes() {
    return resources.stream()
        .flatMap(resource -> resource.methods().values().stream())
        .map(Entry::route)
        .sorted(Comparator.comparing(Route::path).thenComparing(Route::method))
        .toList();
  }

  /** By name. Of two with one name, the one that came first. */
  public Map<String, EventTopic> topics() {
    Map<String, EventTopic> topics = new TreeMap<>();
    synchronized (offers) {
      for (Offer offer : offers.values()) {
        offer.topics().forEach(topic -> topics.putIfAbsent(topic.name(), topic));
      }
    }
    return topics;
  }

  /** A view of this, in which the paths that begin so are a provider's that only the view has. */
  public Router withOwn(String prefix, RouteProvider provider) {
    Router rest = this;
    Router view =
        new Router() {
          @Override
          Match find(String method, String path) {
            return path.startsWith(prefix) ? super.find(method, path) : rest.find(method, path);
          }
        };
    view.add(provider);
    return view;
  }

  Match find(String method, String path) {
    List<String> segments = PathPattern.split(path);
    for (Resource resource : resources) {
      if (resource.path().match(segments).isPresent()) {
        Entry entry = resource.methods().get(method.equals("POST") ? "PUT" : method);
        if (entry == null) {
          String methods = String.join(", ", resource.methods().keySet());
          throw ApiException.of(
              HttpStatus.METHOD_NOT_ALLOWED_405, path + " takes " + methods + ", not " + method);
        }
        // Each method may have its own names for the variables.

        return new Match(entry.route(), entry.offer(), entry.path().match(segments).orElseThrow());
      }
    }
    throw ApiException.notFound("route", path);
  }
}
