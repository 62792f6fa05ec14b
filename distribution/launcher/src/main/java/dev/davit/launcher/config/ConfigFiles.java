package dev.davit.launcher.config;

import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Source;
import dev.davit.launcher.Causes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Finds the files that {@code -config} flags name. */
public final class ConfigFiles {
  private ConfigFiles() {}

  /** In the order given. A folder stands for the configuration files in it, by name. */
  public static List<Source> read(List<Path> paths, Diagnostics diagnostics) {
    List<Source> sources = new ArrayList<>();
    for (Path path : paths) {
      for (Path file : Files.isDirectory(path) ? filesIn(path, diagnostics) : List.of(path)) {
        try {
          if (file.toString().endsWith(".json")) {
            diagnostics.error(null, file + " is JSON. Davit reads its configuration only as HCL.");
          } else {
            sources.add(Source.read(file));
          }
        } catch (IOException e) {
          diagnostics.error(null, "Cannot read " + file + ": " + Causes.describe(e) + ".");
        }
      }
    }
    return sources;
  }

  private static List<Path> filesIn(Path folder, Diagnostics diagnostics) {
    try (Stream<Path> entries = Files.list(folder)) {
      List<Path> files = entries.filter(ConfigFiles::isConfiguration).sorted().toList();
      if (files.isEmpty()) {
        diagnostics.warning(null, "There is no .hcl file in " + folder + ".");
      }
      return files;
    } catch (IOException e) {
      diagnostics.error(null, "Cannot read " + folder + ": " + Causes.describe(e) + ".");
      return List.of();
    }
  }

  /** Nomad would read a JSON file, so one must not be passed over in silence. */
  private static boolean isConfiguration(Path file) {
    String name = file.getFileName().toString();
    return !name.startsWith(".") && (name.endsWith(".hcl") || name.endsWith(".json"));
  }
}
