package dev.davit.why;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.files.LogReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/** Finds the last lines of a task's output. */
public final class LogTail {
  private static final int FIRST_LOOK = 8 * 1024;

  private LogTail() {}

  /** Moves to the start of the last lines, or back by {@code mostBytes} if they are longer. */
  public static void seek(LogReader reader, long lines, int mostBytes) throws IOException {
    for (int span = Math.min(FIRST_LOOK, mostBytes);
        ;
        span = (int) Math.min(8L * span, mostBytes)) {
      reader.seekFromEnd(span);
      ByteBuffer tail = read(reader, span);
      int start = startOfLast(lines, tail);
      if (start > 0 || tail.limit() < span || span == mostBytes) {
        reader.seekFromEnd(tail.limit() - start + reader.available());
        return;
      }
    }
  }

  private static int startOfLast(long lines, ByteBuffer text) {
    int start = text.limit();
    for (long line = 0; line < lines && start > 0; line++) {
      do {
        start--;
      } while (start > 0 && text.get(start - 1) != '\n');
    }
    return start;
  }

  /** The last lines that are not blank, each cut to a length that a screen can take. */
  static List<String> lastLines(LogReader reader, int lines) throws IOException {
    reader.seekFromEnd(FIRST_LOOK);
    List<String> all =
        UTF_8
            .decode(read(reader, FIRST_LOOK))
            .toString()
            .lines()
            .filter(line -> !line.isBlank())
            .toList();
    return all.subList(Math.max(all.size() - lines, 0), all.size()).stream()
        .map(LogTail::cut)
        .toList();
  }

  private static String cut(String line) {
    int longest = 300;
    return line.codePointCount(0, line.length()) > longest
        ? line.substring(0, line.offsetByCodePoints(0, longest)) + "..."
        : line;
  }

  private static ByteBuffer read(LogReader reader, int most) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(most);
    int count;
    do {
      count = reader.read(bytes);
    } while (count > 0 && bytes.hasRemaining());
    return bytes.flip();
  }
}
