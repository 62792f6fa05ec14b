package dev.davit.api.extension;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * Signs tokens that say which task their bearer is, for hooks that log in on a task's behalf.
 *
 * <p>Threads and deadlines are an {@link Extension}'s. Tokens stay valid through a swap.
 */
@ConsumerType
public interface IdentityIssuer extends Extension {
  /** The name of the plugin that offers it. */
  String PLUGIN = "identity";

  /** A new token at each call. The caller renews it, and decides whether the task sees it. */
  IdentityToken issue(Requester task, IdentityRequest request) throws Exception;
}
