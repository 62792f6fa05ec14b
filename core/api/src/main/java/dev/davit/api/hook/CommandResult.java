package dev.davit.api.hook;

import dev.davit.api.driver.Exit;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/**
 * How a command went that a hook ran inside its task.
 *
 * <p>Immutable, so any thread may use it without blocking. The core does not save it.
 */
@ProviderType
public interface CommandResult {
  /** Empty if it was killed for taking too long. */
  Optional<Exit> exit();

  /** The first 64 KiB of both its streams, as UTF-8. */
  String output();
}
