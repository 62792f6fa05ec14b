package dev.davit.api.files;

import java.io.IOException;
import java.nio.file.Path;
import org.osgi.annotation.versioning.ProviderType;

/**
 * One folder, whatever happens to its name. Close it soon: it holds a descriptor.
 *
 * <p>It is for one thread, and blocks only on the disk. A swap does not close it.
 */
@ProviderType
public interface PinnedFolder extends AutoCloseable {
  /**
   * Leads to this very folder, within this process, until it is closed. Names beneath it are not
   * protected.
   */
  Path path();

  /** Whether it is the top of a mount. */
  boolean isMountPoint() throws IOException;

  @Override
  void close();
}
