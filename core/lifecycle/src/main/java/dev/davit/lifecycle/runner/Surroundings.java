package dev.davit.lifecycle.runner;

import dev.davit.api.Node;
import dev.davit.api.remote.Lines;
import dev.davit.lifecycle.journal.Journal;
import dev.davit.lifecycle.plugins.Roster;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * What all the runners of a node share.
 *
 * @param requiredHooks needed by every task, whatever its job says
 * @param hostEnvironment what a task on the host inherits
 * @param nodeValues what <code>${node.*}</code>, <code>${attr.*}</code> and <code>${meta.*}</code>
 *     stand for
 */
public record Surroundings(
    Node node,
    String bootId,
    Path allocationsDirectory,
    Set<String> requiredHooks,
    Map<String, String> hostEnvironment,
    Function<String, Optional<String>> nodeValues,
    InstantSource clock,
    Roster roster,
    Journal journal,
    Lines lines,
    Tally tally,
    Listener listener) {

  /** Hears from runners. It must not block. */
  public interface Listener {
    /** {@link AllocationRunner#durableStatus} has changed. */
    void statusChanged(AllocationRunner runner);

    void removed(AllocationRunner runner);
  }
}
