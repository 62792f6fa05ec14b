package dev.davit.deploy;

import dev.davit.lifecycle.RefusedException;
import java.io.InputStream;
import java.util.List;

/**
 * Changes bundles by way of the deploy folder, so a change passes its checks and outlasts a
 * restart. Each returns once the tasks have moved. After a refusal, what ran before runs on.
 */
public interface Deployer {
  /** The installed bundles, then the files that do not run. Never waits for a swap. */
  List<BundleStatus> list();

  /**
   * Adds a bundle, or replaces the one of its symbolic name. One that is refused only for want of
   * another bundle stays in the folder, and takes over when that arrives.
   */
  BundleStatus install(InputStream jar) throws RefusedException;

  /** As {@link #install}, but refuses a bundle of any other name. */
  BundleStatus update(String symbolicName, InputStream jar) throws RefusedException;

  /** Goes back to the built-in version, or uninstalls. Also takes the name of a deployed file. */
  void remove(String symbolicNameOrFile) throws RefusedException;

  /** Goes back to the version that ran before this one. */
  BundleStatus rollback(String symbolicName) throws RefusedException;
}
