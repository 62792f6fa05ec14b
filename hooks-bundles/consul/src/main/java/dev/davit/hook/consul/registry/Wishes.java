package dev.davit.hook.consul.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.files.Directory;
import dev.davit.wire.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.LoggerFactory;

/**
 * The wishes of all owners, each in a file of its own, which is sealed since a check may carry a
 * secret. One thread at a time changes an owner's.
 */
final class Wishes {
  private static final long FORMAT = 1;
  private static final String SUFFIX = ".sealed";

  private final PluginContext node;
  private final Directory folder;
  private final Map<String, Wish> byOwner = new ConcurrentHashMap<>();
  private final Set<String> held = new HashSet<>();

  /** An owner's turn to change its wish, and what Consul holds for it. */
  interface Turn extends AutoCloseable {
    @Override
    void close();
  }

  Wishes(PluginContext node, Path path) throws IOException, PluginException {
    this.node = node;
    folder = Directory.of(path);
    for (String name : Files.isDirectory(path) ? folder.list("") : List.<String>of()) {
      if (name.endsWith(SUFFIX)) {
        load(path.resolve(name));
      }
    }
  }

  private void load(Path file) throws IOException, PluginException {
    Optional<Data> saved = node.unseal(Files.readAllBytes(file)).flatMap(Json::readObject);
    if (saved.isEmpty()) {
      LoggerFactory.getLogger(Wishes.class)
          .warn("{} is damaged, and is dropped. Its task registers again when it resumes", file);
      Files.delete(file);
    } else if (saved.get().number("format") != FORMAT) {
      throw PluginException.fatal(file + " was written by a newer version of this bundle");
    } else {
      Wish wish = Wish.read(saved.get());
      byOwner.put(wish.owner(), wish);
    }
  }

  synchronized Turn turnOf(String owner) throws InterruptedException {
    while (!held.add(owner)) {
      wait();
    }
    return () -> release(owner);
  }

  private synchronized void release(String owner) {
    held.remove(owner);
    notifyAll();
  }

  Optional<Wish> of(String owner) {
    return Optional.ofNullable(byOwner.get(owner));
  }

  List<Wish> all() {
    return List.copyOf(byOwner.values());
  }

  boolean isEmpty() {
    return byOwner.isEmpty();
  }

  /** An empty wish is forgotten. */
  void put(Wish wish) throws IOException, PluginException {
    String name = UUID.nameUUIDFromBytes(wish.owner().getBytes(UTF_8)) + SUFFIX;
    if (wish.isEmpty()) {
      if (byOwner.containsKey(wish.owner())) {
        folder.delete(name);
        byOwner.remove(wish.owner());
      }
    } else if (!wish.equals(byOwner.get(wish.owner()))) {
      Files.createDirectories(folder.path());
      folder.write(name, node.seal(Json.write(wish.data().with("format", FORMAT))), 0600);
      byOwner.put(wish.owner(), wish);
    }
  }
}
