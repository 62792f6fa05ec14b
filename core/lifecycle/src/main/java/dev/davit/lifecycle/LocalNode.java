package dev.davit.lifecycle;

import java.util.List;
import java.util.Optional;

/** The allocations on this node. Registered once the node has recovered its journal. */
public interface LocalNode {
  String id();

  /** Empty if the allocation is not on this node. */
  Optional<LocalAllocation> allocation(String allocationId);

  List<LocalAllocation> allocations();
}
