package dev.davit.config;

import java.nio.file.Path;

/** A store's service for {@code davit snapshot restore}, during which no agent runs. */
public interface Restorer {
  /**
   * Fills the store that the configuration names, which must be empty, and gives the number of
   * records. The message of what it throws is for the operator.
   */
  int restore(Path snapshot, AgentConfig config);
}
