package dev.davit.api.files;

import java.nio.file.Path;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A folder whose contents are not trusted. Each path is resolved when it is used, beneath the root,
 * following no link.
 */
@ProviderType
public interface Directory {
  /** Where it is on the host: for variables and messages, not for opening what is inside. */
  Path path();
}
