package dev.davit.api.files;

import dev.davit.api.driver.LogTarget;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Reads one of a task's streams across its rotating files. It keeps a position and no open file, so
 * it needs no closing and can be asked again for what is new. For one thread at a time.
 *
 * <p>It blocks only on the disk, never for more output. Its position is lost in a swap.
 */
public final class LogReader {
  public static final String STDOUT = "stdout";
  public static final String STDERR = "stderr";

  private static final Pattern INDEX = Pattern.compile("0|[1-9][0-9]{0,17}");

  private final Directory logs;
  private final String folder;
  private final String stem;
  private long index;
  private long offset;

  private LogReader(Directory logs, String folder, String stem) {
    this.logs = logs;
    this.folder = folder;
    this.stem = stem;
  }

  /** Starts at the oldest byte that is kept. Does no I/O: the files need not exist yet. */
  public static LogReader of(Directory allocation, LogTarget target, String stream) {
    if (!List.of(STDOUT, STDERR).contains(stream)) {
      throw new IllegalArgumentException("a stream is stdout or stderr, not \"" + stream + "\"");
    }
    return new LogReader(
        allocation.resolve(target.folder()), target.folder(), target.prefix() + "." + stream + ".");
  }

  /** Moves to this many bytes after the oldest that is kept, or to the end if there are fewer. */
  public void seekFromStart(long bytes) throws IOException {
    long remaining = Math.max(bytes, 0);
    for (long candidate : indexes()) {
      index = candidate;
      offset = Math.min(remaining, size(candidate));
      remaining -= offset;
      if (remaining == 0) {
        return;
      }
    }
  }

  /** Moves to this many bytes before the end, or to the oldest byte if there are fewer. */
  public void seekFromEnd(long bytes) throws IOException {
    long remaining = Math.max(bytes, 0);
    for (long candidate : indexes().reversed()) {
      long size = size(candidate);
      index = candidate;
      offset = Math.max(size - remaining, 0);
      remaining -= size;
      if (remaining <= 0) {
        return;
      }
    }
  }

  /** How many bytes lie between the position and the present end. */
  public long available() throws IOException {
    long total = 0;
    for (long candidate : indexes().tailSet(index, true)) {
      total += Math.max(size(candidate) - (candidate == index ? offset : 0), 0);
    }
    return total;
  }

  /**
   * Reads from one file, skipping any that rotation has removed.
   *
   * @return how many bytes were read; zero if there is nothing new
   */
  public int read(ByteBuffer into) throws IOException {
    int count = readCurrent(into);
    while (count == 0 && into.hasRemaining()) {
      Long next = indexes().higher(index);
      if (next == null) {
        break;
      }
      // The file is complete only now that its successor has been seen.
      count = readCurrent(into);
      if (count == 0) {
        index = next;
        offset = 0;
        count = readCurrent(into);
      }
    }
    return count;
  }

  /** The file that was last read, relative to the allocation's directory. */
  public String file() {
    return folder + "/" + stem + index;
  }

  /** The position within {@link #file}. */
  public long offset() {
    return offset;
  }

  private int readCurrent(ByteBuffer into) throws IOException {
    try (SeekableByteChannel file = logs.read(stem + index)) {
      if (file.size() < offset) {
        offset = 0; // Someone truncated it.
      }
      int count = Math.max(file.position(offset).read(into), 0);
      offset += count;
      return count;
    } catch (NoSuchFileException _) {
      return 0;
    }
  }

  private long size(long candidate) throws IOException {
    return logs.stat(stem + candidate).map(BasicFileAttributes::size).orElse(0L);
  }

  private NavigableSet<Long> indexes() throws IOException {
    NavigableSet<Long> indexes = new TreeSet<>();
    try {
      for (String name : logs.list("")) {
        if (name.startsWith(stem) && INDEX.matcher(name.substring(stem.length())).matches()) {
          indexes.add(Long.parseLong(name.substring(stem.length())));
        }
      }
    } catch (NoSuchFileException _) {
      // The task has not been set up yet.
    }
    return indexes;
  }
}
