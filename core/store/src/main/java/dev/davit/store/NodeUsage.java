package dev.davit.store;

import dev.davit.store.NodeRecord.Amounts;

/** What is held on one node by the allocations that have not ended. Immutable. */
public interface NodeUsage {
  Amounts amounts();

  boolean holdsCore(int core);

  boolean holdsDevice(String provider, String id);

  /** On any address. */
  boolean holdsPort(int port);

  boolean holdsPort(String address, int port);

  /**
   * Whether the port is among the last to have been let go of, so that clients may still try it.
   */
  boolean justReleased(int port);
}
