package dev.davit.api;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * Work on a thread that the core lends. It should end when interrupted.
 *
 * <p>The thread is virtual, so the work may block but should not compute for long. It has no
 * deadline, and what it throws is logged. A swap ends it and does not repeat it: the successor
 * spawns its own.
 */
@ConsumerType
@FunctionalInterface
public interface Background {
  void run() throws Exception;
}
