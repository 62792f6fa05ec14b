package dev.davit.http.server;

import java.io.IOException;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One operation of the API.
 *
 * @param method {@code PUT} stands for {@code POST} too
 * @param path may hold one {@code {id}}, which matches a segment, or one {@code {id...}}, which
 *     matches several
 * @param parameters the query parameters that it acts on; the router refuses any other
 */
public record Route(
    String method, String path, Access access, Set<String> parameters, Handler handler) {
  /** Runs on a virtual thread of its own, so it may block but should not compute for long. */
  @FunctionalInterface
  public interface Handler {
    Reply handle(Call call) throws IOException, InterruptedException;
  }

  public static Route get(String path, Access access, Handler handler) {
    return new Route("GET", path, access, Set.of(), handler);
  }

  public static Route put(String path, Access access, Handler handler) {
    return new Route("PUT", path, access, Set.of(), handler);
  }

  public static Route delete(String path, Access access, Handler handler) {
    return new Route("DELETE", path, access, Set.of(), handler);
  }

  public Route taking(String... more) {
    Set<String> all =
        Stream.concat(parameters.stream(), Stream.of(more)).collect(Collectors.toUnmodifiableSet());
    return new Route(method, path, access, all, handler);
  }

  public Route handledBy(Handler other) {
    return new Route(method, path, access, parameters, other);
  }
}
