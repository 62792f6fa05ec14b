package dev.davit.lifecycle;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;

/** The node's drivers and hooks, and the way to replace them under running tasks. */
public interface Plugins {
  /** Drivers by name, then allocation hooks and task hooks in their order, then the refused. */
  List<Listing> list();

  /** Keeps a bundle's plugins from being started until {@link #takeOver}. Call before its start. */
  void standBy(Bundle bundle);

  /**
   * Moves every task from the plugins of {@code previous} to those of {@code next}, which is active
   * and standing by. Afterwards {@code previous} stands by, and can be stopped unnoticed.
   *
   * @throws RefusedException if that failed; {@code previous} then has its tasks and their state
   */
  void takeOver(Bundle next, @Nullable Bundle previous) throws RefusedException;

  /** Detaches a running plugin and starts it with other settings, or else with the old ones. */
  void configure(String name, Map<String, Object> settings) throws RefusedException;

  /** What a plugin is. One may be both kinds of hook. */
  enum Kind {
    DRIVER,
    ALLOCATION_HOOK,
    TASK_HOOK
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
