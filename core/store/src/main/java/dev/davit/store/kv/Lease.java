package dev.davit.store.kv;

import dev.davit.store.Store.Subscription;
import java.time.Instant;

/** An agent's hold on a database that it shares, which keeps its {@code Member} record there. */
public interface Lease {
  String nodeId();

  /** That of its record. */
  String session();

  /** The revision that wrote its record, which it does anew after a lease has ended. */
  long joined();

  /** Whether its last renewal succeeded. */
  boolean isHeld();

  /** When it was last renewed, or else when the agent started. */
  Instant renewed();

  /** Calls the listener whenever {@link #isHeld} has changed. */
  Subscription watch(Runnable listener);
}
