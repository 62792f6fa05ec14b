package dev.davit.lifecycle.machine;

import dev.davit.api.driver.Exit;
import java.util.Map;

/** Something that happened. An input that no longer fits the state is ignored. */
public sealed interface Input {
  // Results of work.

  /** The prestart hooks have passed. The handle is that of a remote task to adopt, if any. */
  record Prepared(String attemptId, Saved handle) implements Input {}

  record StartFailed(Failure failure) implements Input {}

  record Launched(Saved handle) implements Input {}

  /** The driver that is about to watch the task has found it. */
  record Adopted(Saved handle) implements Input {}

  /** The driver is certain that the attempt left no result and does not run. */
  record Vanished() implements Input {}

  record Exited(Exit exit) implements Input {}

  /** A remote task that was to be stopped is another allocation's, or soon will be. */
  record LetGo() implements Input {}

  /** Work that has no other result is done. */
  record Done(Work work) implements Input {}

  /** Teardown has had its go, and some hook still owes its part. */
  record Owed() implements Input {}

  // Requests.

  /** A task is to end for good; for an allocation, all its tasks but the poststop ones. */
  record Kill(String reason, boolean failsTask) implements Input {}

  record Restart(String reason, boolean asFailure) implements Input {}

  record Note(String type, String message, Map<String, String> details) implements Input {}

  /** A hook's word on one of its checks. */
  record Checked(String name, boolean passing) implements Input {}

  /** What a hook finds wrong; empty once nothing is. */
  record Troubled(String hook, String text) implements Input {}

  /** The assignment changed in place. */
  record Changed() implements Input {}

  record Rebooted(String bootId) implements Input {}

  /** The allocation is to stop and leave the node. */
  record Remove() implements Input {}

  /** The allocation is to stop without delays, timeouts or poststop tasks. */
  record Hurry() implements Input {}

  // From an allocation to its tasks.

  record Release() implements Input {}

  record SetupFailed(String message) implements Input {}

  record TearDown() implements Input {}
}
