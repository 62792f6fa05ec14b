package dev.davit.driver.docker;

import dev.davit.api.Backoff;
import dev.davit.api.PluginContext;
import dev.davit.api.data.Data;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Removes, now and then, this node's containers and records that its journal does not know. */
record Strays(
    PluginContext context,
    Settings settings,
    Engine engine,
    Labels labels,
    Containers containers,
    NetworkHolders holders,
    UnusedImages unused) {
  private static final Logger LOG = LoggerFactory.getLogger(Strays.class);

  void startSweeping() {
    context.spawn("docker strays", this::run);
  }

  private void run() throws InterruptedException, IOException {
    unused.releaseAll();
    for (Backoff backoff = new Backoff(); settings.removesStrays(); ) {
      try {
        sweep();
        backoff.reset();
        Thread.sleep(settings.sweepPeriod());
      } catch (IOException e) {
        LOG.debug("Cannot remove stray containers yet: {}", e.getMessage());
        backoff.pause();
      }
    }
  }

  /** The journal has an id before its container is made, so a young one needs no grace. */
  private void sweep() throws IOException, InterruptedException {
    for (Data container : engine.containers("label", labels.nodeFilter())) {
      if (isStray(container)) {
        remove(container);
      }
    }
    if (settings.onlyNamesStrays()) {
      return;
    }
    for (String attempt : containers.records().ids()) {
      if (!context.knowsAttempt(attempt)) {
        containers.destroy(attempt);
      }
    }
    holders.releaseUnknown();
  }

  private boolean isStray(Data container) {
    String allocation = container.block("Labels").text(Labels.ALLOCATION);
    String attempt = container.block("Labels").text(Labels.ATTEMPT);
    // Someone's container inherits the labels if its image was committed from a task's.
    if (container.texts("Names").stream().noneMatch(name -> name.endsWith("-" + allocation))) {
      return false;
    }
    if (attempt.isEmpty()) {
      return !context.knowsAllocation(allocation);
    }
    boolean kept = !settings.removesContainers() && !container.text("State").equals("running");
    return !kept && !context.knowsAttempt(attempt);
  }

  private void remove(Data container) throws IOException, InterruptedException {
    String name = String.join(" ", container.texts("Names"));
    if (settings.onlyNamesStrays()) {
      LOG.warn("Container {} is a stray, and is left alone in this dry run", name);
      return;
    }
    LOG.info("Removing the stray container {}", name);
    try {
      engine.remove(container.text("Id"));
      unused.release(container.text("ImageID"));
    } catch (EngineException e) {
      LOG.warn("Cannot remove the stray container {}: {}", name, e.getMessage());
    }
  }
}
