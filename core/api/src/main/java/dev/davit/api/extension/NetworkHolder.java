package dev.davit.api.extension;

import dev.davit.api.driver.GroupNetwork;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A driver whose tasks can join only a network namespace that it has made itself. If a group with a
 * network of its own has such a task, the network hook asks that driver for the namespace, connects
 * it, and has the group's other tasks join it.
 *
 * <p>Once it has {@link dev.davit.api.Plugin#recovered}, the driver removes what it holds for
 * allocations that the node does not know.
 *
 * <p>Threads and deadlines are an {@link Extension}'s. A namespace must outlive a swap and the
 * agent.
 */
@ConsumerType
public interface NetworkHolder extends Extension {
  /**
   * Gives the allocation's namespace, making one with only a loopback interface if there is none.
   * This is asked before every start of a task. If the last one has been lost, as when an engine
   * restarts, its remains are removed and another is made.
   *
   * @param hostname empty to leave it to the driver
   * @return its {@link GroupNetwork#namespace} and {@link GroupNetwork#container}
   */
  @Waits
  GroupNetwork holdNetwork(String allocationId, String hostname) throws Exception;

  /** Comes after the allocation's last task has ended. Harmless if nothing is held. */
  void releaseNetwork(String allocationId) throws Exception;
}
