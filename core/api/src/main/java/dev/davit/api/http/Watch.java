package dev.davit.api.http;

import java.time.Duration;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * The index of some data, which grows whenever the data changes.
 *
 * <p>It is called on the handler's thread, and is there to block. Clients hold on to an index, so
 * it must not go back in a swap.
 */
@ConsumerType
@FunctionalInterface
public interface Watch {
  /**
   * Gives the index as soon as it exceeds {@code seen}, or whatever it is after {@code longest}. It
   * may return sooner; it is then asked again.
   */
  long awaitBeyond(long seen, Duration longest) throws InterruptedException;
}
