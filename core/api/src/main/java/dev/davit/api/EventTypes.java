package dev.davit.api;

/**
 * The names of task events, which are Nomad's.
 *
 * <p>Events are stored with these texts, so they never change.
 */
public final class EventTypes {
  public static final String RECEIVED = "Received";
  public static final String TASK_SETUP = "Task Setup";
  public static final String SETUP_FAILURE = "Setup Failure";
  public static final String FAILED_VALIDATION = "Failed Validation";
  public static final String DRIVER = "Driver";
  public static final String DRIVER_FAILURE = "Driver Failure";
  public static final String DOWNLOADING_ARTIFACTS = "Downloading Artifacts";
  public static final String ARTIFACT_FAILED = "Failed Artifact Download";
  public static final String STARTED = "Started";
  public static final String TERMINATED = "Terminated";
  public static final String KILLING = "Killing";
  public static final String KILLED = "Killed";
  public static final String RESTARTING = "Restarting";
  public static final String NOT_RESTARTING = "Not Restarting";
  public static final String RESTART_SIGNALED = "Restart Signaled";
  public static final String SIGNALING = "Signaling";
  public static final String SIBLING_FAILED = "Sibling Task Failed";
  public static final String LEADER_DEAD = "Leader Task Dead";
  public static final String MAIN_TASKS_DEAD = "Main Tasks Dead";
  public static final String HOOK_FAILED = "Task hook failed";
  public static final String SHUTDOWN_DELAY = "Waiting for shutdown delay";

  public static final String UNHEALTHY = "Alloc Unhealthy";

  /** Davit's own: a driver or hook that the task needs is not running. */
  public static final String WAITING_FOR_PLUGIN = "Waiting for plugin";

  /** A hook says what it waits for. While this is a task's last event, it explains the wait. */
  public static final String WAITING = "Waiting";

  /** Davit's own: a remote task is left running, for another allocation to adopt. */
  public static final String DETACHED = "Detached";

  private EventTypes() {}
}
