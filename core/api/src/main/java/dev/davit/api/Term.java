package dev.davit.api;

import dev.davit.api.records.Records;
import org.osgi.annotation.versioning.ProviderType;

/** The time for which this agent leads the cluster. */
@ProviderType
public interface Term {
  /**
   * The plugin's records. A commit fails recoverably unless this agent leads at that very moment,
   * so a leader that was cut off cannot undo its successor's work.
   */
  Records records();
}
