package dev.davit.launcher;

import dev.davit.config.AgentConfig;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.util.List;
import java.util.StringJoiner;
import java.util.jar.JarFile;
import org.osgi.framework.Constants;
import org.sqlite.JDBC;

/** The packages that bundles share with the launcher, and so get from its class path. */
final class SystemPackages {
  /**
   * One class of each shared jar. SQLite is among them because only one class loader can ever hold
   * its native library, while one process may boot several frameworks in turn.
   */
  private static final List<Class<?>> SHARED =
      List.of(
          AgentConfig.class, org.slf4j.Logger.class, org.osgi.service.log.Logger.class, JDBC.class);

  private SystemPackages() {}

  /** What those jars would export as bundles, as an {@code Export-Package} header. */
  static String exports() throws AgentException {
    StringJoiner header = new StringJoiner(",");
    for (Class<?> member : SHARED) {
      try (JarFile jar = new JarFile(jarOf(member), false)) {
        header.add(jar.getManifest().getMainAttributes().getValue(Constants.EXPORT_PACKAGE));
      } catch (IOException | URISyntaxException e) {
        throw new AgentException("cannot read the jar of " + member.getName(), e);
      }
    }
    return header.toString();
  }

  private static File jarOf(Class<?> member) throws URISyntaxException {
    return new File(member.getProtectionDomain().getCodeSource().getLocation().toURI());
  }
}
