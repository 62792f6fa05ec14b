package dev.davit.api.hook;

import dev.davit.api.Allocation;
import dev.davit.api.Background;
import dev.davit.api.Environment;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.data.SharedKey;
import dev.davit.api.data.View;
import dev.davit.api.files.Directory;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/**
 * What any hook is given. Safe for any thread; it has no effect once the hook has detached.
 *
 * <p>{@link #save} and {@link #awaitShared} block; the rest returns at once. Saved state, shared
 * values and events outlive swaps and restarts. Threads do not: spawn them again in {@link
 * Hook#resume}.
 */
@ProviderType
public interface HookContext {
  /** The allocation as last updated. */
  Allocation allocation();

  /** The allocation's own folder. It may not exist yet. */
  Directory allocationDirectory();

  /**
   * A task's variables, with what hooks have given so far. An allocation has those that belong to
   * no one task, such as its index, its ports and the group's meta.
   */
  Environment environment();

  /**
   * The job's {@code hook "NAME"} block for this hook: the task's, or else its group's. It is
   * interpolated with the present {@link #environment}, then typed and defaulted by the hook's
   * schema. Empty if there is no such block.
   *
   * @throws PluginException if it refers to something that is not set, or does not suit the schema
   */
  Data config() throws PluginException;

  /** What this hook last saved here; empty at first. */
  Data state();

  /** Replaces the state and returns once it is durable, so it can precede a side effect. */
  void save(Data state) throws InterruptedException;

  /** Sets a value, whole, for other hooks and drivers. An allocation's is seen by all its tasks. */
  <T extends View> void share(SharedKey<T> key, T value);

  <T extends View> Optional<T> shared(SharedKey<T> key);

  /** Blocks until the value has been set. */
  <T extends View> T awaitShared(SharedKey<T> key) throws InterruptedException;

  /** Adds an event to the task, or to each of the allocation's tasks. */
  void emit(String type, String message);

  /**
   * Holds back the allocation's health in a deployment while a check is not passing, unless the job
   * says {@code health_check = "task_states"}. Report a new check as not passing from prerun,
   * prestart, poststart or update, and one that is dropped as passing. The last report stands
   * through swaps and restarts.
   */
  void reportCheck(String name, boolean passing);

  /**
   * Says in a sentence or two what is wrong at present, for {@code davit why} and for the event of
   * an unhealthy allocation. It replaces what this hook said before, and an empty text clears it.
   * Each change is written to the store.
   */
  void reportTrouble(String text);

  /** Runs work on a virtual thread, which is interrupted when the hook ends or detaches. */
  void spawn(String name, Background work);
}
