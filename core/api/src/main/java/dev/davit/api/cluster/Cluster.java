package dev.davit.api.cluster;

import dev.davit.api.PluginException;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/**
 * How things stand in the store. Safe for any thread. Reads come from memory, and fail recoverably
 * while the store is away.
 */
@ProviderType
public interface Cluster {
  Optional<NodeSummary> node(String id) throws PluginException;

  /** Empty once it has been collected. */
  Optional<AllocationSummary> allocation(String id) throws PluginException;

  boolean hasNamespace(String name) throws PluginException;
}
