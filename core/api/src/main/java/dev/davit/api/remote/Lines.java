package dev.davit.api.remote;

import dev.davit.api.PluginException;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The cluster's allocations as {@link Line}s. Answers come from the node's copy of the store, which
 * is at least as new as any record that was read or committed before.
 *
 * <p>Any thread may use it, without blocking. It is the core's, and a swap does not affect it.
 */
@ProviderType
public interface Lines {
  /** The id of an allocation's line; empty if the allocation has been deleted. */
  Optional<String> idOf(String allocationId) throws PluginException;

  /** One with no allocation left has no holder, and awaits none. */
  Line find(String namespace, String jobId, String lineId) throws PluginException;
}
