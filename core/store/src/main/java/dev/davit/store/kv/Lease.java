package dev.davit.store.kv;

import dev.davit.store.Store.Subscription;
import java.time.Instant;

/** An agent's hold on a database that it shares, which keeps its {@code Member} record there. */
public interface Lease {
  String nodeId();

  /** That of its record. */
  String session();

  /** Whether its last renewal succeeded. */
  boolean isHeld();

  /** When it was last renewed, or else when the agent started. */
  Instant renewed();

  /** Calls the listener whenever {@link #isHeld} has changed. */
  Subscription watch(Runnable listener);
}
