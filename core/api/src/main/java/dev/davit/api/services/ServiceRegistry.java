package dev.davit.api.services;

import dev.davit.api.extension.Extension;
import dev.davit.api.extension.Waits;
import java.util.List;
import java.util.Optional;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Lists services and judges their health. The plugin's name is a service's {@code provider}.
 *
 * <p>The services hooks decide what is listed and when, run script checks, and act on results. The
 * registry runs every other check, and applies {@code initial_status} and the thresholds.
 *
 * <p>Threads, deadlines and repeats are an {@link Extension}'s.
 */
@ConsumerType
public interface ServiceRegistry extends Extension {
  /**
   * Why this node has no such registry at all, such as that none is configured or found. Tasks that
   * need it then wait before they start. One that is known, and only away for now, is not absent.
   */
  default Optional<String> absence() throws Exception {
    return Optional.empty();
  }

  /**
   * Replaces all that the registration's {@linkplain Registration#owner owner} has listed, so one
   * with no services withdraws them. A service or check that has not changed is left undisturbed.
   *
   * <p>Returns once clients can see the change. After a failure the caller tries again with its
   * latest wish; its calls for one owner never overlap. The last registration stands through swaps
   * and restarts, of the registry too, which is not told again: it may remove unasked only what
   * belongs to an allocation that has ended or that the node does not know.
   */
  void register(Registration registration) throws Exception;

  /**
   * The checks that it adds to a service of its own accord, such as that of a proxy. They count for
   * a deployment, and {@link #awaitChecks} gives their results too.
   */
  default List<Check> addedChecks(Service service) throws Exception {
    return List.of();
  }

  /** Takes the result of each run of a script check. One for an unknown check is dropped. */
  void report(CheckResult result) throws Exception;

  /**
   * Gives the results of a registration's checks, as soon as their ids and statuses differ from
   * those seen. A check that is left out counts as pending. It may also return with no change, and
   * should when a check fails in another way.
   */
  @Waits
  List<CheckResult> awaitChecks(Registration registration, List<CheckResult> seen) throws Exception;
}
