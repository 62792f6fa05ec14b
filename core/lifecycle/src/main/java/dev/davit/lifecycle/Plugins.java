package dev.davit.lifecycle;

import dev.davit.api.data.Data;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.osgi.framework.Bundle;

/** The node's drivers and hooks, and the way to replace them under running tasks. */
public interface Plugins {
  /** Drivers by name, then allocation hooks and task hooks in their order, then the refused. */
  List<Listing> list();

  /** Keeps a bundle's plugins from being started until {@link #takeOver}. Call before its start. */
  void standBy(Bundle bundle);

  /**
   * Why the plugins of some bundles cannot run in place of those of others, as things stand: a name
   * is taken, the hooks would have no order, or tasks would lose a plugin.
   *
   * @param next are active and standing by
   * @throws RefusedException if they are at fault themselves
   */
  Optional<String> conflictOf(Set<Bundle> next, Set<Bundle> previous) throws RefusedException;

  /**
   * Moves every task from the plugins of {@code previous} to those of {@code next}, which are
   * active and standing by. Afterwards {@code previous} stand by, and can be stopped unnoticed.
   *
   * @throws RefusedException if that failed; {@code previous} then have their tasks and their state
   */
  void takeOver(Set<Bundle> next, Set<Bundle> previous) throws RefusedException;

  /** Starts plugins that have no predecessor to go back to, so a resume that fails is retried. */
  void restore(Set<Bundle> next) throws RefusedException;

  /** How long a bundle's code may take to answer. */
  Duration callDeadline();

  /** Each plugin's settings as they were written, by its name. */
  Map<String, Data> settings();

  /** Detaches a running plugin and starts it with other settings, or else with the old ones. */
  void configure(String name, Map<String, Object> settings) throws RefusedException;

  /** What a plugin is. One may be both kinds of hook. */
  enum Kind {
    DRIVER,
    ALLOCATION_HOOK,
    TASK_HOOK,
    /** None of the others: it only serves other plugins, or routes. */
    EXTENSION
  }

  /**
   * One plugin that a bundle offers.
   *
   * @param stage a hook's; otherwise empty
   * @param problem why it does not run, or takes no new work; otherwise empty
   * @param tasks the ids of the unfinished tasks that use it, as {@code ALLOCATION/TASK}
   */
  record Listing(
      String name,
      Set<Kind> kinds,
      String stage,
      Bundle bundle,
      boolean running,
      String problem,
      Set<String> tasks) {}
}
