package dev.davit.deploy.files;

import dev.davit.jobspec.Catalog;
import dev.davit.jobspec.PluginDescriptor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.osgi.framework.Constants;
import org.osgi.framework.Version;

/**
 * A bundle's file, which nobody changes.
 *
 * @param name its symbolic name
 * @param id its SHA-256, or {@link #BUILT_IN}
 */
public record Jar(String name, Version version, String id, Path path) {
  public static final String BUILT_IN = "built-in";

  // A name becomes part of a file's.
  private static final Pattern NAME = Pattern.compile("\\w[\\w.-]{0,149}");

  public static Jar builtIn(Path path) throws IOException {
    return read(path, BUILT_IN);
  }

  static Jar read(Path path, String id) throws IOException {
    Attributes headers;
    try (JarFile jar = new JarFile(path.toFile(), false)) {
      headers =
          jar.getManifest() == null ? new Attributes() : jar.getManifest().getMainAttributes();
    } catch (IOException damaged) {
      throw new IOException("its manifest cannot be read: " + damaged.getMessage(), damaged);
    }
    String header = headers.getValue(Constants.BUNDLE_SYMBOLICNAME);
    if (header == null) {
      throw new IOException(
          "it is a jar, but not an OSGi bundle: its manifest has no Bundle-SymbolicName");
    }
    String name = header.split(";", 2)[0].strip();
    if (!NAME.matcher(name).matches()) {
      throw new IOException(
          "its Bundle-SymbolicName should be at most 150 letters, digits, dots, _ and -");
    }
    if (headers.getValue(Constants.FRAGMENT_HOST) != null) {
      throw new IOException("it is a fragment, and only whole bundles can be deployed");
    }
    String version = headers.getValue(Constants.BUNDLE_VERSION);
    try {
      return new Jar(name, Version.parseVersion(version), id, path);
    } catch (IllegalArgumentException _) {
      throw new IOException("its Bundle-Version, \"" + version + "\", is not one such as 1.2.3");
    }
  }

  /** The drivers and hooks that it describes; none if its descriptor is wrong. */
  public List<String> pluginNames() {
    try {
      return Catalog.readJars(List.of(path)).plugins().stream()
          .map(PluginDescriptor::name)
          .toList();
    } catch (IOException _) {
      return List.of();
    }
  }

  public boolean isBuiltIn() {
    return id.equals(BUILT_IN);
  }

  @Override
  public String toString() {
    return (isBuiltIn() ? "the built-in " : "") + name + " " + version;
  }
}
