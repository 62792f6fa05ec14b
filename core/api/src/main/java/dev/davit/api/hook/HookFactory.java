package dev.davit.api.hook;

import dev.davit.api.Plugin;
import java.util.Set;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * What the two kinds of hook factory share. Publish one of its subtypes.
 *
 * <p>Its place in the order is asked for once, before it starts. {@code appliesTo} and {@code
 * create} come on platform threads, for many tasks at once, and should not block: starts wait for
 * them. After a swap the successor makes a new hook for each task or allocation.
 */
@ConsumerType
public interface HookFactory extends Plugin {
  /** Hooks run by stage, then by {@link #after} and {@link #before}, then by name. */
  default Stage stage() {
    return Stage.CUSTOM;
  }

  /** Hooks that run earlier, if they are installed. */
  default Set<String> after() {
    return Set.of();
  }

  /** Hooks that run later, if they are installed. */
  default Set<String> before() {
    return Set.of();
  }
}
