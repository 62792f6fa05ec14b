package dev.davit.api.hook;

import dev.davit.api.Plugin;
import java.util.Set;
import org.osgi.annotation.versioning.ConsumerType;

/** What the two kinds of hook factory share. Publish one of its subtypes. */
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
