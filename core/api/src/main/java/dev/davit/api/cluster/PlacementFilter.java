package dev.davit.api.cluster;

import dev.davit.api.hook.HookFactory;
import java.util.Map;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A hook that rules out nodes for the groups that need it. Publish it as this service too.
 *
 * <p>It is asked on the agent that schedules, and again for waiting jobs whenever its records
 * change. Such groups wait while it gives no answer there. An instance that is not started must
 * throw, so that the one which is gets asked.
 *
 * <p>Each call has a platform thread of its own, and may overlap the plugin's other calls. Nothing
 * of an answer is kept through a swap.
 */
@ConsumerType
public interface PlacementFilter extends HookFactory {
  /**
   * By node id, a sentence on why the allocation cannot go there. The store's writes wait for this
   * call, so it may only read, and is given up after two seconds. A sentence should name nothing
   * that varies from moment to moment.
   */
  Map<String, String> refusals(Placement placement) throws Exception;
}
