package dev.davit.launcher.config;

import dev.davit.hcl.Source;
import dev.davit.jobspec.Catalog;
import dev.davit.jobspec.PluginDescriptor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The descriptors that a {@code plugin} block may be meant for: built-in ones, and deployed. */
final class KnownPlugins {
  /** The deploy folder, and the private copies, of which one may run on without its file. */
  private static final List<String> FOLDERS = List.of("deploy", "bundles");

  private final List<Catalog> catalogs = new ArrayList<>();

  KnownPlugins(Catalog builtIn, Path dataDir) {
    catalogs.add(builtIn);
    for (String folder : FOLDERS) {
      jarsIn(dataDir.resolve(folder)).forEach(jar -> catalogs.add(read(jar)));
    }
  }

  // What is wrong with the folder or a jar is for the agent to report, and must not stop it.
  private static List<Path> jarsIn(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> file.toString().endsWith(".jar") && Files.isRegularFile(file))
          .sorted()
          .toList();
    } catch (IOException | UncheckedIOException _) {
      return List.of();
    }
  }

  private static Catalog read(Path jar) {
    try {
      return Catalog.readJars(List.of(jar));
    } catch (IOException _) {
      return Catalog.EMPTY;
    }
  }

  /** Each version of a plugin, the built-in one first. Which will run is not known yet. */
  List<PluginDescriptor> versionsOf(String name) {
    return catalogs.stream().flatMap(catalog -> catalog.plugin(name).stream()).toList();
  }

  /** The plugin that takes a top-level block or attribute as one of its settings. */
  Optional<String> ownerOf(String setting) {
    return catalogs.stream()
        .flatMap(catalog -> catalog.plugins().stream())
        .filter(plugin -> plugin.loneSettings().contains(setting))
        .map(PluginDescriptor::name)
        .findFirst();
  }

  List<String> names() {
    return Catalog.merge(catalogs).plugins().stream().map(PluginDescriptor::name).toList();
  }

  /** Takes any settings, for a plugin that is yet to be deployed. */
  static PluginDescriptor withoutSchema() {
    return Catalog.of(Source.of("", "format = 1\nhook \"any\" {}")).plugins().getFirst();
  }
}
