package dev.davit.api.driver;

import java.util.Set;

/**
 * How a {@link CommandDriver}'s tasks are kept from the host. Immutable.
 *
 * <p>Any thread may use it. A task stays with the launcher that started it, so a new version of a
 * driver must keep its isolation while it has tasks.
 */
public final class Isolation {
  /** As the {@code exec} driver does it, by that driver's settings. The agent must be root. */
  public static final Isolation SANDBOX =
      new Isolation(
          "exec",
          Set.of(Capability.SIGNALS, Capability.EXEC, Capability.MOUNTS, Capability.OWN_ROOT));

  /** As the {@code raw_exec} driver does it, by that driver's settings, which must enable it. */
  public static final Isolation NONE =
      new Isolation("raw_exec", Set.of(Capability.SIGNALS, Capability.EXEC));

  private final String launcher;
  private final Set<Capability> capabilities;

  private Isolation(String launcher, Set<Capability> capabilities) {
    this.launcher = launcher;
    this.capabilities = capabilities;
  }

  /** The name of the plugin that is its {@link ProcessLauncher}. */
  String launcher() {
    return launcher;
  }

  Set<Capability> capabilities() {
    return capabilities;
  }
}
