package dev.davit.launcher;

import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Passes on Felix's own errors, which it would print to standard output. */
final class FelixLog extends org.apache.felix.framework.Logger {
  private static final Logger LOG = LoggerFactory.getLogger("felix");

  @Override
  protected void doLog(int level, String message, @Nullable Throwable error) {
    LOG.error(message, error);
  }
}
