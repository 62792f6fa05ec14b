package dev.davit.launcher;

import dev.davit.jobspec.Catalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The folder that Davit is installed in. It is only ever read. */
public record Distribution(Path home) {
  /** The folders under {@code bundles/}. */
  public enum Shelf {
    /** Third parties' bundles, which the others build on. */
    LIBRARIES("libraries"),
    /** The built-in drivers and hooks. An agent can do without one of them. */
    PLUGINS("plugins"),
    CORE("core"),
    /** What only an agent with {@code store "etcd"} starts. */
    CLUSTER("cluster"),
    /** What only {@code davit agent} starts. */
    AGENT("agent"),
    /** The web console, which an agent starts unless told not to. */
    CONSOLE("console"),
    /** What only {@code davit run} starts. */
    FOREGROUND("foreground");

    private final String folder;

    Shelf(String folder) {
      this.folder = folder;
    }
  }

  /** The distribution whose {@code bin/davit} started this program. */
  public static Distribution current() {
    String home = System.getProperty("davit.home");
    if (home == null) {
      throw new IllegalStateException("davit.home is not set; start Davit with bin/davit");
    }
    return new Distribution(Path.of(home));
  }

  public List<Path> bundles(Shelf shelf) throws AgentException {
    Path folder = home.resolve("bundles").resolve(shelf.folder);
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(".jar")).sorted().toList();
    } catch (IOException e) {
      throw new AgentException("cannot read the bundles in " + folder, e);
    }
  }

  /** What the built-in drivers and hooks say of themselves. */
  public Catalog catalog() throws AgentException {
    try {
      return Catalog.readJars(bundles(Shelf.PLUGINS));
    } catch (IOException e) {
      throw new AgentException("cannot read the built-in plugins", e);
    }
  }

  /** Spares sqlite-jdbc from probing the machine and unpacking its library at each start. */
  void offerSqliteLibrary() {
    String processor = System.getProperty("os.arch", "").replace("amd64", "x86_64");
    Path folder = home.resolve("lib/org/sqlite/native/Linux").resolve(processor);
    if (Files.isDirectory(folder)
        && !Files.exists(Path.of("/lib/ld-musl-" + processor + ".so.1"))) {
      System.setProperty("org.sqlite.lib.path", folder.toString());
      System.setProperty("org.sqlite.lib.name", "libsqlitejdbc.so");
      // It would otherwise list all of /tmp, in search of copies that it left there.
      System.setProperty("org.sqlite.tmpdir", folder.toString());
    }
  }
}
