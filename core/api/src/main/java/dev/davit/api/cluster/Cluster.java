package dev.davit.api.cluster;

import dev.davit.api.PluginException;
import java.time.Duration;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/**
 * How things stand in the store. Safe for any thread. Reads come from memory, and fail recoverably
 * while the store is away.
 *
 * <p>Only {@link #awaitBeyond} blocks. Revisions are the store's, so they hold through a swap.
 */
@ProviderType
public interface Cluster {
  Optional<NodeSummary> node(String id) throws PluginException;

  /** Empty once it has been collected. */
  Optional<AllocationSummary> allocation(String id) throws PluginException;

  boolean hasNamespace(String name) throws PluginException;

  boolean hasJob(String namespace, String id) throws PluginException;

  /**
   * For records that count only while an allocation lives. It grows whenever {@link
   * dev.davit.api.records.Records#revision} does, and whenever an allocation is placed, stopped or
   * collected, or its node is missed or found again. Read it before the rest.
   */
  long revision() throws PluginException;

  /** Gives the revision once it exceeds {@code seen}, or whatever it is after {@code longest}. */
  long awaitBeyond(long seen, Duration longest) throws PluginException, InterruptedException;
}
