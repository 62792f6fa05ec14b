package dev.davit.api;

import org.osgi.annotation.versioning.ConsumerType;

/** Work on a thread that the core lends. It should end when interrupted. */
@ConsumerType
@FunctionalInterface
public interface Background {
  void run() throws Exception;
}
