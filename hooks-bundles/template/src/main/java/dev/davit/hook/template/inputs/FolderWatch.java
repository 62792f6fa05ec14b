package dev.davit.hook.template.inputs;

import dev.davit.api.PluginContext;
import dev.davit.api.files.PinnedFolder;
import java.io.IOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells of changes to names in folders. The node has one, opened when first needed. */
public final class FolderWatch {
  private record Interest(String name, Runnable listener) {}

  private final PluginContext context;
  private final Map<WatchKey, Set<Interest>> interests = new HashMap<>();
  private @Nullable WatchService service;
  private boolean closed;

  public FolderWatch(PluginContext context) {
    this.context = context;
  }

  synchronized void add(PinnedFolder folder, String name, Runnable listener) throws IOException {
    if (closed) {
      return;
    }
    if (service == null) {
      WatchService opened = folder.path().getFileSystem().newWatchService();
      service = opened;
      context.spawn("template files", () -> follow(opened));
    }
    WatchKey key =
        folder
            .path()
            .register(
                service,
                StandardWatchEventKinds.ENTRY_CREATE,
                StandardWatchEventKinds.ENTRY_MODIFY,
                StandardWatchEventKinds.ENTRY_DELETE);
    interests.computeIfAbsent(key, _ -> new HashSet<>()).add(new Interest(name, listener));
  }

  synchronized void remove(Runnable listener) {
    for (var entry : List.copyOf(interests.entrySet())) {
      entry.getValue().removeIf(interest -> interest.listener().equals(listener));
      if (entry.getValue().isEmpty()) {
        entry.getKey().cancel();
        interests.remove(entry.getKey());
      }
    }
  }

  private void follow(WatchService events) {
    try {
      while (true) {
        listeners(events.take()).forEach(Runnable::run);
      }
    } catch (InterruptedException | ClosedWatchServiceException _) {
      // The plugin detaches.
    }
  }

  private synchronized List<Runnable> listeners(WatchKey key) {
    // An event with no name says that some were lost.
    Set<String> names = new HashSet<>();
    for (WatchEvent<?> event : key.pollEvents()) {
      names.add(Objects.toString(event.context(), ""));
    }
    Set<Interest> interested = interests.getOrDefault(key, Set.of());
    if (!key.reset()) {
      interests.remove(key);
    }
    return interested.stream()
        .filter(interest -> names.contains(interest.name()) || names.contains(""))
        .map(Interest::listener)
        .toList();
  }

  public synchronized void close() throws IOException {
    closed = true;
    if (service != null) {
      service.close();
    }
  }
}
