package dev.davit.driver.exec;

import java.io.IOException;

/** Waits, for about four seconds in all, for what the kernel should finish in a moment. */
final class Patience {
  private static final long LONGEST_PAUSE_MILLIS = 2048;

  private long pauseMillis;

  /** Returns at once the first time, then ever later, and in the end throws the complaint. */
  void pause(String complaint) throws IOException, InterruptedException {
    if (pauseMillis > LONGEST_PAUSE_MILLIS) {
      throw new IOException(complaint);
    }
    Thread.sleep(pauseMillis);
    pauseMillis = Math.max(1, pauseMillis * 2);
  }
}
