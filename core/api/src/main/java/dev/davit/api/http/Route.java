package dev.davit.api.http;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * One operation of the API. Immutable.
 *
 * <p>In its path, a segment {@code {name}} matches one segment, and at most one {@code {name...}}
 * matches one or more. Of the paths that match a request, the one with the most fixed text wins.
 *
 * <p>Any thread may use it, without blocking. It is served for as long as its {@link RouteProvider}
 * is registered.
 */
public final class Route {
  private static final Pattern PATH = Pattern.compile("(/([\\w.-]+|\\{\\w+(\\.\\.\\.)?}))*/?");
  private static final String ALLOCATION = "{id}";
  private static final String NODE = "node_id";

  /**
   * Runs on a virtual thread of its own, so it may block but should not compute for long.
   *
   * <p>An {@link ApiException} becomes the reply. An {@link IllegalArgumentException}, such as a
   * body field of the wrong type causes, is a 400 with its message, and an {@link
   * java.io.IOException} a 503, as is a recoverable {@link dev.davit.api.PluginException}. Any
   * other is logged, and is a 500.
   */
  @ConsumerType
  @FunctionalInterface
  public interface Handler {
    Reply handle(Request request) throws Exception;
  }

  private final String method;
  private final String path;
  private final Role role;
  private final String summary;
  private final Set<String> parameters;
  private final Handler handler;

  /** The part of a request that decides which node answers; empty if any does. */
  private final String locator;

  private Route(
      String method,
      String path,
      Role role,
      String summary,
      Set<String> parameters,
      Handler handler,
      String locator) {
    if (path.isEmpty()
        || !PATH.matcher(path).matches()
        || path.indexOf("...}") != path.lastIndexOf("...}")) {
      throw new IllegalArgumentException("not a route's path: \"" + path + "\"");
    }
    this.method = method;
    this.path = path;
    this.role = role;
    this.summary = summary;
    this.parameters = parameters;
    this.handler = handler;
    this.locator = locator;
  }

  public static Route get(String path, Role role, String summary, Handler handler) {
    return new Route("GET", path, role, summary, Set.of(), handler, "");
  }

  /** Answers {@code POST} too. */
  public static Route put(String path, Role role, String summary, Handler handler) {
    return new Route("PUT", path, role, summary, Set.of(), handler, "");
  }

  public static Route delete(String path, Role role, String summary, Handler handler) {
    return new Route("DELETE", path, role, summary, Set.of(), handler, "");
  }

  /**
   * Names more query parameters that it acts on. A request that sets any other is refused, except
   * for {@code namespace}, {@code region}, {@code stale} and {@code pretty}.
   */
  public Route taking(String... names) {
    Set<String> all = new LinkedHashSet<>(parameters);
    all.addAll(List.of(names));
    return new Route(
        method, path, role, summary, Collections.unmodifiableSet(all), handler, locator);
  }

  /** Takes the parameters of {@link Request#await}. */
  public Route blocking() {
    return taking("index", "wait");
  }

  /** Takes the parameters of {@link Request#page}. */
  public Route paged() {
    return taking("per_page", "next_token", "reverse");
  }

  /**
   * In a cluster, has it answered by the node of the allocation that its path's {@code {id}} names.
   */
  public Route onNodeOfAllocation() {
    if (!path.contains(ALLOCATION)) {
      throw new IllegalArgumentException(this + " has no " + ALLOCATION);
    }
    return new Route(method, path, role, summary, parameters, handler, ALLOCATION);
  }

  /** Takes {@code node_id}, and has it answered by the node that this names, if any. */
  public Route onChosenNode() {
    return new Route(method, path, role, summary, parameters, handler, NODE).taking(NODE);
  }

  public boolean isOnNodeOfAllocation() {
    return locator.equals(ALLOCATION);
  }

  public boolean isOnChosenNode() {
    return locator.equals(NODE);
  }

  public String method() {
    return method;
  }

  public String path() {
    return path;
  }

  /** The least that a caller needs. */
  public Role role() {
    return role;
  }

  /** What it does, in one line. */
  public String summary() {
    return summary;
  }

  public Set<String> parameters() {
    return parameters;
  }

  public Handler handler() {
    return handler;
  }

  @Override
  public String toString() {
    return method + " " + path;
  }
}
