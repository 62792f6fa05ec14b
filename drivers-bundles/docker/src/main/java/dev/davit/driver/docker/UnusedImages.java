package dev.davit.driver.docker;

import dev.davit.api.Backoff;
import dev.davit.api.PluginContext;
import dev.davit.api.data.Data;
import dev.davit.wire.Http;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Removes the images that this node has pulled or loaded, a while after their last use. */
final class UnusedImages {
  private static final Logger LOG = LoggerFactory.getLogger(UnusedImages.class);

  private final PluginContext context;
  private final Settings settings;
  private final Engine engine;
  private final StateFolder owned;
  private final Map<String, Future<?>> removals = new ConcurrentHashMap<>();

  UnusedImages(PluginContext context, Settings settings, Engine engine) {
    this.context = context;
    this.settings = settings;
    this.engine = engine;
    this.owned = new StateFolder(context, StateFolder.IMAGES);
  }

  synchronized void own(String id, ImageName image) throws IOException {
    Set<String> names = new TreeSet<>(owned.read(key(id)).texts("names"));
    names.add(image.reference());
    owned.write(key(id), Data.EMPTY.with("names", names));
  }

  /** Each use starts the delay anew. */
  void release(String id) {
    String key = key(id);
    if (settings.removesImages() && owned.has(key)) {
      FutureTask<Boolean> removal = new FutureTask<>(() -> removeInTime(key));
      Future<?> earlier = removals.put(key, removal);
      if (earlier != null) {
        earlier.cancel(true);
      }
      context.spawn("docker image removal", removal::run);
    }
  }

  void releaseAll() throws IOException {
    owned.ids().forEach(this::release);
  }

  private boolean removeInTime(String key) throws InterruptedException {
    Thread.sleep(settings.imageDelay());
    for (Backoff backoff = new Backoff(); ; backoff.pause()) {
      try {
        return remove(key);
      } catch (EngineException e) {
        LOG.info("Image {} stays: {}", key, e.getMessage());
        return false;
      } catch (IOException _) {
        // The engine is away.
      }
    }
  }

  /** It takes away only its own names, so an image that someone else has tagged stays. */
  private boolean remove(String key) throws IOException, InterruptedException {
    String path = "/images/" + key;
    if (engine.find(path + "/json").isPresent() && !engine.containers("ancestor", key).isEmpty()) {
      return false;
    }
    for (String name : owned.read(key).texts("names")) {
      String named = "/images/" + Http.encode(name);
      if (engine
          .find(named + "/json")
          .filter(image -> key(image.text("Id")).equals(key))
          .isPresent()) {
        engine.delete(named);
      }
    }
    // Its tag may have moved on to a newer image.
    if (engine
        .find(path + "/json")
        .filter(image -> image.texts("RepoTags").isEmpty())
        .isPresent()) {
      engine.delete(path);
    }
    owned.delete(key);
    removals.remove(key);
    return true;
  }

  private static String key(String id) {
    return id.substring(id.indexOf(':') + 1);
  }
}
