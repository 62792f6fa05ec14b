package dev.davit.jobspec;

import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import dev.davit.hcl.Source;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The drivers and hooks that some bundles describe. Immutable. */
public final class Catalog {
  /** Where a bundle keeps its descriptor. */
  public static final String DESCRIPTOR = "META-INF/davit/plugins.hcl";

  public static final Catalog EMPTY = new Catalog();

  private Catalog() {}

  /**
   * The plugins of one descriptor.
   *
   * @throws IllegalArgumentException with all its mistakes, if it is wrong
   */
  public static Catalog of(Source descriptor) {
    throw new UnsupportedOperationException();
  }

  /** The plugins of one descriptor. One that is wrong is an {@link IOException} too. */
  public static Catalog read(URL descriptor) throws IOException {
    throw new UnsupportedOperationException();
  }

  /** The plugins of some jar files. A jar with no descriptor adds nothing. */
  public static Catalog readJars(List<Path> jars) throws IOException {
    throw new UnsupportedOperationException();
  }

  /** Of two drivers or two hooks with one name, the earlier counts. */
  public static Catalog merge(List<Catalog> catalogs) {
    throw new UnsupportedOperationException();
  }

  public List<PluginDescriptor> plugins() {
    throw new UnsupportedOperationException();
  }

  public Optional<PluginDescriptor> driver(String name) {
    throw new UnsupportedOperationException();
  }

  public Optional<PluginDescriptor> hook(String name) {
    throw new UnsupportedOperationException();
  }

  /** The driver of this name or else the hook, as a {@code plugin "NAME"} block means it. */
  public Optional<PluginDescriptor> plugin(String name) {
    throw new UnsupportedOperationException();
  }

  /** The names of the hooks without which each task of a group must not start, by task name. */
  public Map<String, Set<String>> hooksNeeded(Job job, Group group) {
    throw new UnsupportedOperationException();
  }
}
