package dev.davit.api;

import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/**
 * One copy of a group on this node. Immutable: an update brings a new one.
 *
 * <p>Any thread may read it, without blocking. It outlives swaps, and stands for no later moment.
 */
@ProviderType
public interface Allocation {
  String id();

  /** For example {@code web.servers[2]}. */
  String name();

  int index();

  Job job();

  Group group();

  List<AssignedPort> ports();

  List<AssignedDevice> devices();

  /** Whether it is a canary that has not been promoted. A promotion comes as an update. */
  boolean isCanary();

  /** The id of the allocation that it replaces; empty if there is none. */
  default String previousId() {
    return "";
  }

  /** The node that has that one's folder; empty if it had not ended there, or the node is down. */
  default String previousNodeId() {
    return "";
  }
}
