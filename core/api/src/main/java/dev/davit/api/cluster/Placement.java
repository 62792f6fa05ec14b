package dev.davit.api.cluster;

import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/**
 * An allocation that the scheduler is about to place. Immutable.
 *
 * <p>Any thread may read it, without blocking. It means nothing after the call that it was given
 * to.
 */
@ProviderType
public interface Placement {
  Job job();

  Group group();

  int index();

  /** The nodes that are still in question. */
  List<NodeSummary> nodes();

  /** Those that were placed on a node and have yet to start, so their hooks may not have run. */
  List<Placement> pendingOn(String nodeId);
}
