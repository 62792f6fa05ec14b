package dev.davit.monitor;

/** A service that is asked for its metrics at each scrape, and never between. */
public interface MetricSource {
  /** Must not wait for a lock that is held during a write, a swap or a call into a plugin. */
  void report(Metrics metrics) throws InterruptedException;
}
