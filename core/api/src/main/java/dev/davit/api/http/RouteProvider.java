package dev.davit.api.http;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Published as an OSGi service, adds routes to the HTTP API for as long as it is registered.
 *
 * <p>When it leaves, its calls are interrupted. A {@code GET} that has sent nothing yet is repeated
 * on the provider that takes its place, if there is one; any other call fails with 503. Of two
 * routes with one method and path, the one that came first answers.
 *
 * <p>{@link #routes} may come before the plugin's start, on a thread of the core's, and must not
 * block.
 */
@ConsumerType
@FunctionalInterface
public interface RouteProvider {
  /** Asked once, when the service is registered. */
  List<Route> routes();

  /** What it adds to the event stream. Asked once too. */
  default List<EventTopic> topics() {
    return List.of();
  }
}
