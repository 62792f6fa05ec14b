package dev.davit.config;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** The service through which {@code davit run} drives its private agent. */
public interface Foreground {
  /** Submits a job that has been checked, given as plain maps, and follows it to its end. */
  Run start(Map<String, Object> job, Screen screen);

  /**
   * Kills and removes whatever a run that was itself killed has left in this agent. Once the tasks
   * have ended, it does not wait for cleanup that keeps failing.
   */
  CompletableFuture<Void> clear();

  /**
   * For each driver, why it cannot take tasks; an empty text if it can. Ask once a job has ended.
   * It waits a few seconds for a driver that is still finding out.
   */
  Map<String, String> driverTroubles();

  /** A job under way. Any thread may call it. */
  interface Run {
    /** Stops the tasks as their job asks, with its signals and delays. */
    void stop();

    /** Kills the tasks now. */
    void hurry();

    /** Completes once all output has been shown and the job is {@link #clear cleared}. */
    CompletableFuture<Outcome> ended();
  }

  /** How a run ended, and unless it went well, why, in words for the user. */
  record Outcome(Ending ending, String reason) {}

  /** The ways in which a run ends. */
  enum Ending {
    COMPLETE,
    STOPPED,
    FAILED,
    UNPLACED
  }

  /** Where a run is shown. Called by one thread at a time. */
  interface Screen {
    /** One line about the job or a task. */
    void event(String text);

    /**
     * Opens the way for one stream of one task.
     *
     * @param label empty if the job has only this one task
     */
    Output output(String label, boolean standardError);
  }

  /** One stream of one task. */
  interface Output {
    /** Takes all that remains in a buffer, which has an array. */
    void write(ByteBuffer bytes);

    /** The task has ended, so that a last line without a newline is complete. */
    void flush();
  }
}
