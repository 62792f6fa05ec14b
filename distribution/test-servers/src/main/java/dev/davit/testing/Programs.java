package dev.davit.testing;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * The real programs that tests run against, each at a pinned version. They are installed on first
 * use beneath {@code $XDG_CACHE_HOME/davit/programs}, by default in {@code ~/.cache}.
 */
// The lists of packages are unmodifiable.
@SuppressWarnings("ImmutableEnumChecker")
public enum Programs {
  NOMAD("nomad", "nomad=1.11.3"),
  VAULT("vault", "vault=1.21.4"),
  CONSUL("consul", "consul=1.7.3"),
  ETCD("etcd", "etcd=3.4.16"),
  MOTO("moto_server", "moto=5.1.22", "flask", "flask-cors");

  private final String command;
  private final List<String> packages;

  Programs(String command, String... packages) {
    this.command = command;
    this.packages = List.of(packages);
  }

  /**
   * The executable; others of its package lie beside it. If it cannot be installed, the test ends
   * as {@link Needs} says.
   */
  public Path path() {
    try {
      return new Installer(cache(), "micromamba").install(packages).resolve("bin").resolve(command);
    } catch (IOException e) {
      throw Needs.lacking(packages.getFirst() + ", which was not installed: " + e.getMessage());
    }
  }

  private static Path cache() {
    String chosen = System.getenv("XDG_CACHE_HOME");
    Path caches =
        chosen == null || chosen.isEmpty()
            ? Path.of(System.getProperty("user.home"), ".cache")
            : Path.of(chosen);
    return caches.resolve("davit/programs").toAbsolutePath();
  }
}
