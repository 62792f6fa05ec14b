package dev.davit.api;

import org.osgi.annotation.versioning.ConsumerType;

/** Work that only the cluster's leader does. See {@link PluginContext#lead}. */
@ConsumerType
@FunctionalInterface
public interface Duty {
  /**
   * Should end when interrupted. If it throws, it is run again after a pause; if it returns, not
   * until this agent leads anew.
   */
  void run(Term term) throws Exception;
}
