package dev.davit.lifecycle;

import dev.davit.api.extension.Peer;
import java.util.List;
import java.util.Optional;

/** The allocations on this node. Registered once the node has recovered its journal. */
public interface LocalNode {
  String id();

  /** The IP address of its network interface. */
  String address();

  /** Empty if the allocation is not on this node. */
  Optional<LocalAllocation> allocation(String allocationId);

  List<LocalAllocation> allocations();

  /** A stand-in for a plugin here, for the calls of other nodes. */
  Peer peer(String plugin);

  /** Why it can start no task now, in words that anyone may see. */
  Optional<String> trouble();
}
