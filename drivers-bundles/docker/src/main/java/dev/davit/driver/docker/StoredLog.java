package dev.davit.driver.docker;

import dev.davit.api.driver.LogTarget;
import dev.davit.api.files.Directory;
import dev.davit.api.files.LogReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;

/**
 * A task's log files, together with how far into the engine's log they reach. It is offered that
 * log from any earlier point, and stores each byte once, wherever its predecessor was cut off.
 *
 * <p>The position is saved only now and then. It includes the files' sizes, so whatever they hold
 * beyond those is the beginning of the entries that follow it.
 */
final class StoredLog implements Closeable {
  private static final long FORMAT = 1;
  private static final int POSITION_BYTES = 9 * Long.BYTES;
  private static final int ENTRIES_BETWEEN_SAVES = 256;

  private final List<LogStream> streams;

  /** Unlike a channel, it can be written by a thread that has been interrupted. */
  private final RandomAccessFile position;

  private boolean caughtUp;
  private int unsaved;

  StoredLog(Directory allocation, LogTarget target, Path positionFile) throws IOException {
    streams =
        List.of(
            new LogStream(allocation, target, LogReader.STDOUT),
            new LogStream(allocation, target, LogReader.STDERR));
    position = new RandomAccessFile(positionFile.toFile(), "rw");
    try {
      byte[] bytes = new byte[POSITION_BYTES];
      ByteBuffer saved = ByteBuffer.wrap(bytes);
      int length = position.read(bytes);
      long format = saved.getLong();
      if (format > FORMAT) {
        throw new IOException(positionFile + " was written by a newer docker driver");
      }
      boolean resumes = length == POSITION_BYTES && format == FORMAT;
      for (LogStream stream : streams) {
        if (resumes) {
          stream.resume(saved);
        } else {
          stream.begin();
        }
      }
      save();
    } catch (IOException | RuntimeException e) {
      release();
      throw e;
    }
  }

  boolean isEmpty() {
    return streams.stream().allMatch(LogStream::isEmpty);
  }

  /** Whether the entry is older than the last one stored, so that none after it can be missed. */
  boolean isPast(LogEntries.Entry entry) {
    return streams.get(entry.stream()).isPast(entry.nanos());
  }

  @SuppressWarnings("ThreadPriorityCheck") // Virtual threads are never preempted.
  void offer(LogEntries.Entry entry) throws IOException {
    LogStream stream = streams.get(entry.stream());
    // After the first new entry, times no longer matter: the clock may be set back.
    caughtUp = caughtUp || !stream.holds(entry.nanos());
    if (caughtUp) {
      if (stream.rotateFor(entry.text().remaining())) {
        save();
      }
      stream.append(entry.nanos(), entry.text());
    }
    if (++unsaved == ENTRIES_BETWEEN_SAVES) {
      save();
      Thread.yield(); // A flood of output would otherwise keep the carrier thread.
    }
  }

  private void save() throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(POSITION_BYTES).putLong(FORMAT);
    streams.forEach(stream -> stream.save(bytes));
    position.seek(0);
    position.write(bytes.array());
    unsaved = 0;
  }

  @Override
  public void close() throws IOException {
    try {
      save();
    } finally {
      release();
    }
  }

  private void release() throws IOException {
    try (position;
        LogStream _ = streams.getFirst()) {
      streams.getLast().close();
    }
  }
}
