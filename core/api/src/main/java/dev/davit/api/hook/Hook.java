package dev.davit.api.hook;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * The phases that task and allocation hooks share.
 *
 * <p>Calls into one hook never overlap. Each may block, is cancelled by interruption, and has a
 * deadline unless it is prestart or prerun. A call that a swap or a crash cuts short is repeated on
 * a new instance, which knows only what was saved with {@link HookContext#save}.
 *
 * <p>Calls come on platform threads, and each sees what the one before it wrote. Work from {@link
 * HookContext#spawn} runs beside them.
 */
@ConsumerType
public interface Hook {
  /** The allocation changed in place. An error is reported, and the work goes on. */
  default void update() throws Exception {}

  /** Comes before a kill, perhaps with no other call before it. An error does not stop the kill. */
  default void preKill() throws Exception {}

  /**
   * This instance takes over from one that had prepared the work. It continues from saved state and
   * repeats no side effect. An error refuses a new version; otherwise it is retried.
   */
  default void resume() throws Exception {}

  /** Lets go of threads and sockets, and leaves all else as it is. Not called after the end. */
  default void detach() throws Exception {}
}
