package dev.davit.api.remote;

import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/**
 * An allocation and those that replace it, unchanged, because a node drained or went down. They
 * share their remote tasks. Immutable.
 *
 * <p>Any thread may read it, without blocking. It stands for one moment, so do not save it.
 */
@ProviderType
public interface Line {
  /** The newest of them that is wanted and has not ended. */
  Optional<String> holder();

  /** Whether a replacement is owed, and has yet to be placed. */
  boolean awaitsHolder();

  /** Whether this one of them has not ended and its node is up, so that it can act. */
  boolean isAttendedBy(String allocationId);
}
