package dev.davit.hook.csi;

import dev.davit.api.Background;
import dev.davit.api.PluginContext;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Background work, of which only one piece with a name runs at a time. */
final class Workers {
  private final PluginContext context;
  private final Set<String> running = ConcurrentHashMap.newKeySet();

  Workers(PluginContext context) {
    this.context = context;
  }

  void once(String name, Background work) {
    if (running.add(name)) {
      context.spawn(
          name,
          () -> {
            try {
              work.run();
            } finally {
              running.remove(name);
            }
          });
    }
  }
}
