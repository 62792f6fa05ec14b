package dev.davit.api.remote;

import dev.davit.api.extension.Extension;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Keeps, in the cluster's store, which allocation owns each remote task and what it means to do
 * with it. The core starts and stops no such task without asking it first, and retries any error.
 *
 * <p>Threads and deadlines are an {@link Extension}'s. All that it knows must be in its records,
 * since the next call may reach another version or another node.
 */
@ConsumerType
public interface Custodian extends Extension {
  /**
   * Comes after prestart, and makes the intent to run durable.
   *
   * @return the proposed attempt, to be launched; or an earlier one, to be adopted
   */
  Custody claim(Custody proposed, Lines lines) throws Exception;

  /** The attempt now has a handle. */
  void started(Custody custody) throws Exception;

  /**
   * Comes before the driver stops or destroys an attempt.
   *
   * @return true once the intent to stop is durable; false to detach, and leave the task running
   */
  boolean mayStop(Custody custody, Lines lines) throws Exception;

  /** The driver has destroyed the attempt. */
  void ended(Custody custody) throws Exception;

  /** A driver's attempts that no allocation will see to. The intent to stop each is durable. */
  List<Custody> condemn(String driver, Lines lines) throws Exception;
}
