package dev.davit.hook.network;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.wire.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The networks that a folder's files describe, each as a CNI configuration list. */
record CniFiles(Path folder, Map<String, Data> networks, List<Path> unreadable) {
  /** Of two files that name one network, the first counts. */
  static CniFiles read(Path folder) throws IOException {
    Map<String, Data> networks = new TreeMap<>();
    List<Path> unreadable = new ArrayList<>();
    try (Stream<Path> files = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
      for (Path file : files.sorted().toList()) {
        if (file.toString().matches(".*\\.(conflist|conf|json)")) {
          networkIn(file)
              .ifPresentOrElse(
                  network -> networks.putIfAbsent(network.text("name"), network),
                  () -> unreadable.add(file));
        }
      }
    }
    return new CniFiles(folder, networks, unreadable);
  }

  private static Optional<Data> networkIn(Path file) {
    try {
      return Json.readObject(Files.readAllBytes(file))
          .map(data -> data.has("plugins") ? data : data.with("plugins", List.of(data)))
          .filter(data -> !data.text("name").isEmpty() && !data.blocks("plugins").isEmpty())
          .filter(data -> data.blocks("plugins").stream().noneMatch(p -> p.text("type").isEmpty()));
    } catch (IOException | IllegalArgumentException _) {
      return Optional.empty();
    }
  }

  Set<String> names() {
    return networks.keySet();
  }

  Data network(String name) throws PluginException {
    Data network = networks.get(name);
    if (network == null) {
      throw PluginException.fatal(
          "no file in %s describes the CNI network \"%s\"%s"
              .formatted(
                  folder,
                  name,
                  unreadable.isEmpty() ? "" : "; these are no valid CNI files: " + unreadable));
    }
    return network;
  }
}
