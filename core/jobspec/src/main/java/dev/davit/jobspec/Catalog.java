package dev.davit.jobspec;

import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Source;
import dev.davit.jobspec.plugin.DescriptorReader;
import dev.davit.jobspec.plugin.Plugin;
import dev.davit.jobspec.plugin.Plugins;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** The drivers and hooks that some bundles describe. Immutable. */
public final class Catalog {
  /** Where a bundle keeps its descriptor. */
  public static final String DESCRIPTOR = "META-INF/davit/plugins.hcl";

  public static final Catalog EMPTY = new Catalog(List.of());

  private final Plugins plugins;

  private Catalog(List<Plugin> plugins) {
    this.plugins = Plugins.of(plugins);
  }

  /**
   * The plugins of one descriptor.
   *
   * @throws IllegalArgumentException with all its mistakes, if it is wrong
   */
  public static Catalog of(Source descriptor) {
    return of(descriptor, PluginClasses.NONE);
  }

  static Catalog of(Source descriptor, PluginClasses classes) {
    Diagnostics diagnostics = new Diagnostics();
    List<Plugin> plugins = new DescriptorReader(diagnostics, classes).read(descriptor);
    if (diagnostics.hasErrors()) {
      throw new IllegalArgumentException(diagnostics.render());
    }
    return new Catalog(plugins);
  }

  /** The plugins of one descriptor. One that is wrong is an {@link IOException} too. */
  public static Catalog read(URL descriptor) throws IOException {
    return read(descriptor, PluginClasses.NONE);
  }

  /** The same, with the classes from which their checks are loaded. */
  public static Catalog read(URL descriptor, PluginClasses classes) throws IOException {
    URLConnection connection = descriptor.openConnection();
    // A cached jar would stay open, and would hide a newer file of the same name.
    connection.setUseCaches(false);
    try (InputStream input = connection.getInputStream()) {
      return read(descriptor.toString(), input, classes);
    }
  }

  private static Catalog read(String name, InputStream input, PluginClasses classes)
      throws IOException {
    try {
      return of(Source.read(name, input), classes);
    } catch (IllegalArgumentException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /** The plugins of some jar files. A jar with no descriptor adds nothing. */
  public static Catalog readJars(List<Path> jars) throws IOException {
    List<Catalog> catalogs = new ArrayList<>();
    for (Path jar : jars) {
      try (ZipFile zip = new ZipFile(jar.toFile())) {
        ZipEntry entry = zip.getEntry(DESCRIPTOR);
        if (entry != null) {
          catalogs.add(
              read(jar + "!/" + DESCRIPTOR, zip.getInputStream(entry), PluginClasses.inJar(jar)));
        }
      } catch (ZipException e) {
        throw new IOException(jar + " is not a whole jar file: " + e.getMessage(), e);
      }
    }
    return merge(catalogs);
  }

  /** Of two drivers or two hooks with one name, the earlier counts. */
  public static Catalog merge(List<Catalog> catalogs) {
    return new Catalog(
        catalogs.stream().flatMap(catalog -> catalog.plugins.all().stream()).toList());
  }

  public List<PluginDescriptor> plugins() {
    return List.copyOf(plugins.all());
  }

  public Optional<PluginDescriptor> driver(String name) {
    return Optional.ofNullable(plugins.drivers().get(name));
  }

  public Optional<PluginDescriptor> hook(String name) {
    return Optional.ofNullable(plugins.hooks().get(name));
  }

  /** The plugin of this name, of whatever kind, as a {@code plugin "NAME"} block means it. */
  public Optional<PluginDescriptor> plugin(String name) {
    return driver(name)
        .or(() -> hook(name))
        .or(() -> Optional.ofNullable(plugins.extensions().get(name)));
  }

  /** The names of the hooks without which each task of a group must not start, by task name. */
  public Map<String, Set<String>> hooksNeeded(Job job, Group group) {
    return plugins.hooksNeeded(job, group);
  }

  Plugins index() {
    return plugins;
  }
}
