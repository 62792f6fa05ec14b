package dev.davit.deploy;

import java.util.List;

/**
 * An installed bundle, or a file of the deploy folder that does not run.
 *
 * @param id the framework's; -1 if it is not installed
 * @param symbolicName the file's name, if it is no bundle
 * @param file its name in the deploy folder; otherwise empty
 * @param sha256 of a deployed jar; otherwise empty
 * @param provides the names of its drivers and hooks
 * @param tasks how many unfinished tasks use one of them
 * @param error empty if all is well
 */
public record BundleStatus(
    long id,
    String symbolicName,
    String version,
    State state,
    Origin origin,
    String file,
    String sha256,
    List<String> provides,
    int tasks,
    String error) {

  /** Whether it changes only with a restart. */
  public boolean core() {
    return origin == Origin.CORE;
  }

  /** Where a bundle stands. */
  public enum State {
    ACTIVE,
    STOPPED,
    /** It needs a bundle that has not arrived. */
    WAITING,
    REJECTED,
    /** A later file holds a bundle of the same name. */
    SUPERSEDED
  }

  /** Where a bundle comes from. */
  public enum Origin {
    CORE,
    BUILT_IN,
    DEPLOYED
  }
}
