package dev.davit.foreground;

import dev.davit.store.NodeRecord;
import dev.davit.store.State;
import dev.davit.store.Store;
import dev.davit.store.Table;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** What the node's drivers say of themselves. */
final class DriverSurvey {
  private static final long PATIENCE_SECONDS = 5;
  private static final String SILENT = "it has not found out in " + PATIENCE_SECONDS + " seconds";

  private DriverSurvey() {}

  static Map<String, String> troubles(Store store, String nodeId) {
    CompletableFuture<Boolean> answered = new CompletableFuture<>();
    Runnable look =
        () -> {
          if (!troubles(store.state(), nodeId).containsValue(SILENT)) {
            answered.complete(true);
          }
        };
    try (Store.Subscription _ = store.watch(_ -> look.run())) {
      look.run();
      answered.completeOnTimeout(false, PATIENCE_SECONDS, TimeUnit.SECONDS).join();
    }
    return troubles(store.state(), nodeId);
  }

  private static Map<String, String> troubles(State state, String nodeId) {
    NodeRecord node = state.get(Table.NODES, nodeId).orElseThrow().value();
    Map<String, String> troubles = new TreeMap<>();
    node.plugins()
        .forEach(
            (name, plugin) -> {
              if (plugin.driver()) {
                // A driver counts as available until it has looked; its attribute says that it has.
                boolean hasLooked = node.attributes().containsKey("driver." + name);
                troubles.put(name, !plugin.available() ? plugin.reason() : hasLooked ? "" : SILENT);
              }
            });
    return troubles;
  }
}
