package dev.davit.hook.artifact;

import dev.davit.api.PluginContext;
import dev.davit.api.files.Directory;
import dev.davit.archive.Modes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** What all downloads of one started plugin share. */
final class Workshop {
  private static final String WORK = "work";

  private final PluginContext plugin;
  private final Settings settings;
  private final Addresses addresses;
  private final Cache cache;
  private final Set<String> benches = ConcurrentHashMap.newKeySet();

  Workshop(PluginContext plugin, Settings settings, Addresses addresses) {
    this.plugin = plugin;
    this.settings = settings;
    this.addresses = addresses;
    this.cache =
        new Cache(plugin.stateDirectory().resolve("cache"), settings.cacheSize(), plugin.clock());
  }

  Settings settings() {
    return settings;
  }

  Cache cache() {
    return cache;
  }

  Fetcher fetcherFor(String scheme) throws IOException, InterruptedException {
    return switch (scheme) {
      case "http", "https" -> new HttpFetcher(new Http(addresses, settings));
      case "git" -> new GitFetcher(addresses, settings);
      case "s3" -> new S3Fetcher(new Http(addresses, settings), settings, plugin.clock());
      default -> ForeignFetcher.find(plugin, scheme, addresses);
    };
  }

  /** A private, empty folder for one download. */
  Path openBench() throws IOException {
    String name = UUID.randomUUID().toString();
    benches.add(name);
    work().createFolder("", Modes.PRIVATE);
    return Files.createDirectory(work().path().resolve(name));
  }

  void clear(Path bench) throws IOException {
    String name = String.valueOf(bench.getFileName());
    try {
      work().delete(name);
    } finally {
      benches.remove(name);
    }
  }

  /** Removes what a crash left, and what a lowered limit no longer allows. */
  void sweep() throws IOException {
    if (Files.isDirectory(work().path())) {
      for (String name : work().list("")) {
        if (!benches.contains(name)) {
          work().delete(name);
        }
      }
      cache.trim();
    }
  }

  private Directory work() {
    return Directory.of(plugin.stateDirectory().resolve(WORK));
  }
}
