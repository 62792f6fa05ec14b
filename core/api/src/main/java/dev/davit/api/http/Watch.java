package dev.davit.api.http;

import java.time.Duration;
import org.osgi.annotation.versioning.ConsumerType;

/** The index of some data, which grows whenever the data changes. */
@ConsumerType
@FunctionalInterface
public interface Watch {
  /**
   * Gives the index as soon as it exceeds {@code seen}, or whatever it is after {@code longest}. It
   * may return sooner; it is then asked again.
   */
  long awaitBeyond(long seen, Duration longest) throws InterruptedException;
}
