package dev.davit.api.driver;

import dev.davit.api.Allocation;
import dev.davit.api.Environment;
import dev.davit.api.data.Data;
import dev.davit.api.data.SharedKey;
import dev.davit.api.data.View;
import dev.davit.api.files.Directory;
import dev.davit.api.job.Task;
import java.util.List;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/**
 * All that a driver needs to start a task, as the prestart hooks left it.
 *
 * <p>Any thread may use it during {@link Driver#launch}, and none of its methods blocks. It is not
 * given again after a swap, so put what later calls need in the handle.
 */
@ProviderType
public interface Launch {
  String attemptId();

  Allocation allocation();

  Task task();

  /** The task's {@code config}: interpolated, then typed and defaulted by the driver's schema. */
  Data config();

  /** The task's whole environment. Nothing of the agent's own may be added. */
  Environment environment();

  Directory allocationDirectory();

  Directory taskDirectory();

  /** The cores that the task has to itself, counted from 0; empty unless it asked for some. */
  List<Integer> cores();

  List<Mount> mounts();

  List<Mount> devices();

  /**
   * A value that a hook has set for this task or its allocation, such as {@link LogTarget} and
   * {@link GroupNetwork}.
   */
  <T extends View> Optional<T> shared(SharedKey<T> key);

  /** Tells the user of progress, as a "Driver" event. */
  void report(String message);
}
