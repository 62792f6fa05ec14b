package dev.davit.jobspec;

import dev.davit.api.job.BlockCheck;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;

/** Lends the classes of a plugin's jar. Whoever borrows one keeps nothing of it. */
public interface PluginClasses {
  /** For a descriptor without its jar. It lends nothing, so its checks do not run. */
  PluginClasses NONE = (_, _) -> {};

  interface Borrower {
    void use(Class<?> type) throws Exception;
  }

  void lend(String className, Borrower borrower) throws Exception;

  /** Without a framework: each time through a new class loader, which is then closed. */
  static PluginClasses inJar(Path jar) {
    return (className, borrower) -> {
      URL[] path = {jar.toUri().toURL()};
      try (URLClassLoader loader = new URLClassLoader(path, BlockCheck.class.getClassLoader())) {
        borrower.use(loader.loadClass(className));
      }
    };
  }
}
