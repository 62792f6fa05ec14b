package dev.davit.cli.alloc;

import dev.davit.cli.console.Formats;
import dev.davit.cli.remote.CommandException;
import dev.davit.client.ReadOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say which part of a log or file is shown. */
final class Portion {
  private static final int USUAL_LINES = 10;
  private static final int FIRST_WINDOW = 16 * 1024;
  private static final int LARGEST_WINDOW = 64 << 20;

  @Option(names = "-f", description = "Keep showing what is written.")
  boolean follow;

  @Option(
      names = "-tail",
      description = "Show only the end: the last 10 lines, unless -n or -c says otherwise.")
  boolean tail;

  @Option(names = "-n", paramLabel = "LINES", description = "Show this many lines from the end.")
  @Nullable Integer lines;

  @Option(names = "-c", paramLabel = "BYTES", description = "Show this many bytes from the end.")
  @Nullable Long bytes;

  boolean isTail() {
    return tail || lines != null || bytes != null;
  }

  void copy(Function<ReadOptions, InputStream> source, OutputStream destination) {
    if (lines != null && bytes != null) {
      throw new CommandException("give -n or -c, not both");
    } else if ((lines != null && lines < 0) || (bytes != null && bytes < 0)) {
      throw new CommandException("-n and -c cannot be negative");
    }
    try {
      ReadOptions options = new ReadOptions().follow(follow);
      if (bytes != null) {
        options.last(bytes);
      } else if (isTail()) {
        byte[] end = lastLines(source, lines == null ? USUAL_LINES : lines);
        if (!follow) {
          destination.write(end);
          return;
        }
        // Read again as one stream, so that nothing falls between the end and what follows it.
        boolean empty = end.length == 0 && !Objects.equals(lines, 0);
        options = empty ? options : options.last(end.length);
      }
      try (InputStream content = source.apply(options)) {
        content.transferTo(destination);
      }
    } catch (IOException e) {
      throw new CommandException("the stream from the agent broke", e);
    }
  }

  private static byte[] lastLines(Function<ReadOptions, InputStream> source, int count)
      throws IOException {
    if (count == 0) {
      return new byte[0];
    }
    for (int window = FIRST_WINDOW; ; window *= 4) {
      byte[] end;
      // One byte more, for the newline before lines that fill the window.
      try (InputStream content = source.apply(new ReadOptions().last(window + 1L))) {
        end = content.readAllBytes();
      }
      int found = 0;
      // The last byte ends the last line, whether or not it is a newline.
      for (int i = end.length - 2; i >= 0; i--) {
        if (end[i] == '\n' && ++found == count) {
          return Arrays.copyOfRange(end, i + 1, end.length);
        }
      }
      if (end.length <= window) {
        return end;
      } else if (window >= LARGEST_WINDOW) {
        throw new CommandException(
            "those lines are over " + Formats.bytes(window) + " long; use -c");
      }
    }
  }
}
