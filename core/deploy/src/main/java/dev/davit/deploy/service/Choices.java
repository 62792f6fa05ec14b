package dev.davit.deploy.service;

import dev.davit.deploy.files.Archive;
import dev.davit.deploy.files.DeployFolder;
import dev.davit.deploy.files.History;
import dev.davit.deploy.files.Jar;
import dev.davit.deploy.swap.Installed;
import dev.davit.deploy.swap.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Which versions of each bundle could run, best first, and which ran before. */
final class Choices {
  private final DeployFolder folder;
  private final Archive archive;
  private final Installed installed;
  private final Map<String, Jar> builtIns;
  private final Path historyFile;
  private final Map<String, History.Versions> versions;
  private History saved;
  private Set<String> ignored = Set.of();

  Choices(
      DeployFolder folder,
      Archive archive,
      Installed installed,
      Map<String, Jar> builtIns,
      Path historyFile)
      throws IOException {
    this.folder = folder;
    this.archive = archive;
    this.installed = installed;
    this.builtIns = builtIns;
    this.historyFile = historyFile;
    this.saved = History.read(historyFile);
    this.versions = new TreeMap<>(saved.bundles());
    folder.open(saved.arrivals());
  }

  /** Acts as if these files were gone, to see whether they can go. */
  void ignore(Set<String> files) {
    ignored = files;
  }

  private List<DeployFolder.Entry> entries() {
    return folder.entries().stream().filter(entry -> !ignored.contains(entry.file())).toList();
  }

  /** Those that ran before come first, so that they keep their plugins' names at a restart. */
  Set<String> names() {
    Set<String> names = new LinkedHashSet<>(builtIns.keySet());
    names.addAll(versions.keySet());
    entries().forEach(entry -> entry.jar().ifPresent(jar -> names.add(jar.name())));
    return names;
  }

  /** The latest file's first. The last resort is to go on with a version whose file is gone. */
  List<Target> candidates(String name) {
    List<Target> candidates = new ArrayList<>(deployed(name));
    candidates.add(fallback(name));
    current(name).ifPresent(candidates::add);
    return candidates;
  }

  /** The versions that the folder asks for. */
  List<Target> deployed(String name) {
    List<Target> deployed = new ArrayList<>();
    for (DeployFolder.Entry entry : entries().reversed()) {
      if (entry.holds(name)) {
        deployed.add(new Target(name, entry.jar()));
      }
      // A file that was overwritten with something unfit still stands for what it held.
      if (entry.file().equals(versionsOf(name).file()) && !runs(entry)) {
        current(name).ifPresent(deployed::add);
      }
    }
    if (!folder.trouble().isEmpty()) {
      current(name).ifPresent(deployed::add);
    }
    return deployed;
  }

  private boolean runs(DeployFolder.Entry entry) {
    return entry.jar().filter(jar -> installed.idOf(jar.name()).equals(jar.id())).isPresent();
  }

  /** The built-in version, or nothing. */
  Target fallback(String name) {
    return new Target(name, Optional.ofNullable(builtIns.get(name)));
  }

  /** What runs, or did when the agent last stopped. */
  Optional<Target> current(String name) {
    return find(name, versionsOf(name).current());
  }

  Optional<Target> previous(String name) {
    return find(name, versionsOf(name).previous());
  }

  private Optional<Target> find(String name, String id) {
    return (id.equals(Jar.BUILT_IN) ? fallback(name).jar() : archive.find(id)).map(Target::of);
  }

  History.Versions versionsOf(String name) {
    return versions.getOrDefault(
        name, new History.Versions(builtIns.containsKey(name) ? Jar.BUILT_IN : "", "", ""));
  }

  /** Takes note of what runs now. */
  void update() {
    for (String name : names()) {
      History.Versions known = versionsOf(name);
      String id = installed.idOf(name);
      String file =
          entries().reversed().stream()
              .filter(entry -> entry.id().equals(id))
              .map(DeployFolder.Entry::file)
              .findFirst()
              .orElse(id.equals(known.current()) ? known.file() : "");
      if (id.isEmpty()) {
        if (candidates(name).getFirst().jar().isEmpty()) {
          versions.remove(name);
        }
      } else if (!id.equals(known.current())) {
        versions.put(name, new History.Versions(id, file, known.current()));
      } else if (!file.equals(known.file())) {
        versions.put(name, new History.Versions(id, file, known.previous()));
      }
    }
  }

  /** Writes the history, and drops the copies that nothing refers to. */
  void save() throws IOException {
    List<History.Arrival> arrivals =
        folder.entries().stream()
            .filter(entry -> entry.jar().isPresent())
            .map(entry -> new History.Arrival(entry.file(), entry.id()))
            .toList();
    History history =
        new History(
            folder.trouble().isEmpty() ? arrivals : saved.arrivals(), new TreeMap<>(versions));
    if (!history.equals(saved)) {
      for (History.Versions bundle : versions.values()) {
        Optional<Jar> copy = archive.find(bundle.current());
        if (copy.isPresent() && !saved.bundles().containsValue(bundle)) {
          archive.secure(copy.get());
        }
      }
      history.write(historyFile);
      saved = history;
    }
    Set<String> kept = new HashSet<>();
    arrivals.forEach(arrival -> kept.add(arrival.id()));
    versions.values().forEach(bundle -> kept.addAll(List.of(bundle.current(), bundle.previous())));
    archive.keepOnly(kept);
  }
}
