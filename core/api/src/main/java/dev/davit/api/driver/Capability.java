package dev.davit.api.driver;

/**
 * Something that not every driver can do.
 *
 * <p>Immutable, so any thread may use it without blocking. A driver is asked for its own once, so
 * they can change only with a swap.
 */
public final class Capability {
  public static final Capability SIGNALS = new Capability("signals");

  /** Runs commands inside a running task. */
  public static final Capability EXEC = new Capability("exec");

  /** Applies {@link Launch#mounts} and {@link Launch#devices}. */
  public static final Capability MOUNTS = new Capability("mounts");

  /** The task has a root of its own, with {@code /alloc}, {@code /local} and {@code /secrets}. */
  public static final Capability OWN_ROOT = new Capability("own-root");

  /** The task's programs come from an image, so the host's PATH and the like are left out. */
  public static final Capability IMAGE = new Capability("image");

  /** The task runs off the node, and passes to another node when this one drains or is lost. */
  public static final Capability REMOTE = new Capability("remote");

  private final String name;

  private Capability(String name) {
    this.name = name;
  }

  @Override
  public String toString() {
    return name;
  }
}
