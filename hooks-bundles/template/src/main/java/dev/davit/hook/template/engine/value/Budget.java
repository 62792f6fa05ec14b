package dev.davit.hook.template.engine.value;

import java.util.concurrent.CancellationException;

/** Bounds the time and memory of one rendering. A character costs one unit. */
public final class Budget {
  private static final long STEP = 32;
  private static final long LEAST_WORK = 128L << 20;
  private static final long BETWEEN_PAUSES = 1 << 18;
  public static final int DEEPEST_VALUE = 200;

  private final int longestText;
  private final long work;
  private long spent;
  private long nextPause = BETWEEN_PAUSES;

  public Budget(int longestText) {
    this.longestText = longestText;
    this.work = Math.max(LEAST_WORK, 16L * longestText);
  }

  /** Pays for operations, or for the elements of a collection. */
  public void steps(long count) {
    spend(Math.clamp(count, 0, work) * STEP);
  }

  /** Pays for a step into a collection, which may contain itself. */
  public void descend(int depth) {
    steps(1);
    if (depth > DEEPEST_VALUE) {
      throw new Failure("a value is nested more than " + DEEPEST_VALUE + " deep");
    }
  }

  /** Pays for going through a value, if it is a text. */
  public void read(Object value) {
    if (value instanceof String text) {
      spend(text.length() / 8);
    }
  }

  /** Pays for a search, which may compare most of the part at every position. */
  public void search(String text, String part) {
    spend(Math.max(0L, text.length() - part.length()) * part.length() / 64);
  }

  /** Refuses a text of this length; to be asked before making it. */
  public void fit(long length) {
    if (length > longestText || length < 0) {
      throw new Failure("the text would pass the limit of " + longestText + " bytes");
    }
  }

  public void spend(long units) {
    spent += units;
    if (spent > work) {
      throw new Failure("the template is past the limit of its work; does a loop run too long?");
    }
    if (spent > nextPause) {
      nextPause = spent + BETWEEN_PAUSES;
      pause();
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // A virtual thread that never yields starves the others.
  private static void pause() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
    Thread.yield();
  }
}
