package dev.davit.driver.docker;

import dev.davit.api.driver.LogTarget;
import dev.davit.api.files.Directory;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rotating files of one stream, and the last of the engine's entries that they hold. */
final class LogStream implements Closeable {
  private final Directory folder;
  private final LogTarget target;
  private final String stem;
  private @Nullable SeekableByteChannel file;

  // The position: the time of the last entry, how many entries had that time, and where it ends.
  private long nanos;
  private long count;
  private long index;
  private long size;

  /** How many entries with the position's time have been offered again. */
  private long repeated;

  /** How much the file holds beyond the position. */
  private long ahead;

  LogStream(Directory allocation, LogTarget target, String name) {
    this.folder = allocation.resolve(target.folder());
    this.target = target;
    this.stem = target.prefix() + "." + name + ".";
  }

  /** Goes on where the task's last attempt ended. */
  void begin() throws IOException {
    index = indexes().stream().max(Long::compare).orElse(0L);
    size = open(false);
  }

  void resume(ByteBuffer saved) throws IOException {
    nanos = saved.getLong();
    count = saved.getLong();
    index = saved.getLong();
    size = saved.getLong();
    long actual = open(false);
    size = Math.min(size, actual);
    ahead = actual - size;
  }

  void save(ByteBuffer into) {
    into.putLong(nanos).putLong(count).putLong(index).putLong(size);
  }

  boolean isEmpty() {
    return count == 0;
  }

  boolean isPast(long time) {
    return time < nanos;
  }

  /** Is asked once for each entry, in order. */
  boolean holds(long time) {
    return isPast(time) || (time == nanos && repeated++ < count);
  }

  /** Starts the next file if this one has no room. The position must then be saved at once. */
  boolean rotateFor(int bytes) throws IOException {
    if (ahead > 0 || size == 0 || size + bytes <= target.maxFileBytes()) {
      return false;
    }
    close();
    index++;
    size = 0;
    open(true);
    for (long old : indexes()) {
      if (old <= index - target.maxFiles()) {
        folder.delete(stem + old);
      }
    }
    return true;
  }

  void append(long time, ByteBuffer text) throws IOException {
    int length = text.remaining();
    int written = (int) Math.min(ahead, length);
    text.position(text.position() + written);
    while (text.hasRemaining()) {
      Objects.requireNonNull(file).write(text);
    }
    ahead -= written;
    size += length;
    count = time == nanos ? count + 1 : 1;
    nanos = time;
  }

  /** Gives the file's size. A link or a pipe that the task has put there is replaced. */
  private long open(boolean anew) throws IOException {
    String name = stem + index;
    if (anew || folder.stat(name).filter(BasicFileAttributes::isRegularFile).isEmpty()) {
      folder.write(name, new byte[0], 0644);
    }
    file = folder.append(name);
    return file.size();
  }

  private List<Long> indexes() throws IOException {
    return folder.list("").stream()
        .filter(name -> name.startsWith(stem))
        .map(name -> name.substring(stem.length()))
        .filter(digits -> digits.matches("0|[1-9]\\d{0,14}"))
        .map(Long::valueOf)
        .toList();
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
