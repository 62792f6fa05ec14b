package dev.davit.lifecycle.runner;

import dev.davit.monitor.LogFields;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs messages in order on one virtual thread, which exists only while there are some. */
final class Mailbox {
  private static final Logger LOG = LoggerFactory.getLogger(Mailbox.class);

  private final String name;
  private final LogFields fields;
  private final Runnable afterBatch;
  private List<Runnable> messages = new ArrayList<>();
  private boolean draining;

  Mailbox(LogFields fields, Runnable afterBatch) {
    this.name = "allocation " + fields.allocation();
    this.fields = fields;
    this.afterBatch = afterBatch;
  }

  synchronized void post(Runnable message) {
    messages.add(message);
    if (!draining) {
      draining = true;
      Thread.ofVirtual().name(name).start(this::drain);
    }
  }

  private synchronized List<Runnable> take() {
    List<Runnable> batch = messages;
    messages = new ArrayList<>();
    draining = !batch.isEmpty();
    return batch;
  }

  private void drain() {
    for (List<Runnable> batch = take(); !batch.isEmpty(); batch = take()) {
      batch.forEach(this::run);
      run(afterBatch);
    }
  }

  private void run(Runnable message) {
    try {
      message.run();
    } catch (RuntimeException bug) {
      try (var _ = fields.use()) {
        LOG.error("A step of {} failed", name, bug);
      }
    }
  }
}
