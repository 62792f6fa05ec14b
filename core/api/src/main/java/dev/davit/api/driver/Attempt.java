package dev.davit.api.driver;

import dev.davit.api.data.Data;
import org.osgi.annotation.versioning.ProviderType;

/**
 * One start of a task.
 *
 * <p>Any thread may read it, without blocking. The core journals the id and the handle, so they are
 * what a driver has of a task after a swap or a restart.
 */
@ProviderType
public interface Attempt {
  /** A UUID, by which alone the driver must be able to find the task. */
  String id();

  /** What {@link Driver#launch} or {@link Driver#recover} last gave; empty before that. */
  Data handle();
}
