package dev.davit.lifecycle.plugins;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.SequencedSet;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs what plugins throw. A call that is retried for days would otherwise fill the log. */
final class ErrorLog {
  private static final Logger LOG = LoggerFactory.getLogger(ErrorLog.class);
  private static final int REMEMBERED = 1000;

  /** Hashes, since an error would keep its bundle in memory. */
  private static final SequencedSet<Integer> SEEN = new LinkedHashSet<>();

  private ErrorLog() {}

  static void add(String bundle, Throwable error) {
    StringWriter trace = new StringWriter();
    error.printStackTrace(new PrintWriter(trace));
    // A retry comes by another way through the core, and is the same error.
    List<String> ownLines =
        trace.toString().lines().filter(line -> !line.contains("at dev.davit.lifecycle.")).toList();
    if (isNews(Objects.hash(bundle, ownLines))) {
      // Trouble with a file or a connection is no bug, so where it was thrown does not matter.
      String text = error instanceof IOException ? error.toString() : trace.toString();
      LOG.warn("Bundle {} threw {}", bundle, text.strip());
    } else {
      LOG.debug("Bundle {} again threw {}", bundle, trace);
    }
  }

  private static synchronized boolean isNews(int hash) {
    if (SEEN.size() > REMEMBERED) {
      SEEN.removeFirst();
    }
    return SEEN.add(hash);
  }
}
