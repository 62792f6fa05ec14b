package dev.davit.deploy.service;

import dev.davit.api.data.Data;
import dev.davit.api.http.Caller;
import dev.davit.api.http.Reply;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.lifecycle.LocalNode;
import dev.davit.lifecycle.Plugins;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The drivers and hooks of this agent in the HTTP API. */
@Component
public final class PluginRoutes implements RouteProvider {
  private final Plugins plugins;
  private final LocalNode node;

  @Activate
  public PluginRoutes(@Reference Plugins plugins, @Reference LocalNode node) {
    this.plugins = plugins;
    this.node = node;
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.get(
                "/v1/agent/plugins",
                Role.READ,
                "List this agent's drivers, and its hooks in their order",
                call -> Reply.json(plugins.list().stream().map(it -> json(it, call.caller()))))
            .onChosenNode());
  }

  private Data json(Plugins.Listing plugin, Caller caller) {
    return Data.builder()
        .put("Name", plugin.name())
        .put("Kinds", plugin.kinds().stream().sorted().map(PluginRoutes::word).toList())
        .put("Stage", plugin.stage())
        .put("Bundle", plugin.bundle().getSymbolicName())
        .put("Running", plugin.running())
        .put("Problem", plugin.problem())
        .put("Tasks", plugin.tasks().stream().sorted().flatMap(id -> task(id, caller)).toList())
        .build();
  }

  private static String word(Plugins.Kind kind) {
    return kind.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  private Stream<Data> task(String id, Caller caller) {
    String[] parts = id.split("/", 2);
    return node.allocation(parts[0]).stream()
        .map(local -> local.allocation())
        .filter(allocation -> caller.mayUse(allocation.job().namespace()))
        .map(
            allocation ->
                Data.builder()
                    .put("AllocID", allocation.id())
                    .put("AllocName", allocation.name())
                    .put("Task", parts[1])
                    .build());
  }
}
