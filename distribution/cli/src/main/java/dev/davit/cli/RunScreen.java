package dev.davit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.cli.console.Console;
import dev.davit.cli.console.Style;
import dev.davit.config.Foreground.Output;
import dev.davit.config.Foreground.Screen;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Shows a run: one task's output byte for byte, or that of several in labelled lines. */
final class RunScreen implements Screen {
  /** A longer line is shown in parts, so that a task cannot fill the memory. */
  private static final int LONGEST_LINE = 1 << 20;

  private final Sink out;
  private final Sink err;
  private final Consumer<IOException> failed;

  RunScreen(OutputStream out, OutputStream err, Consumer<IOException> failed) {
    this.out = new Sink(out, Console.system().out()::render);
    this.err = new Sink(err, Console.system().err()::render);
    this.failed = failed;
  }

  /** Bypasses {@code System.out}, which hides a closed pipe. */
  static RunScreen onStandardStreams(Consumer<IOException> failed) {
    return new RunScreen(
        new FileOutputStream(FileDescriptor.out), new FileOutputStream(FileDescriptor.err), failed);
  }

  static String asEvent(String text) {
    return ("==> " + text)
        .lines()
        .map(line -> Console.system().err().render(Style.DIM.of(line)))
        .collect(Collectors.joining("\n"));
  }

  @Override
  public void event(String text) {
    // On a terminal, both streams share the line.
    boolean midLine = err.midLine || (out.midLine && Console.system().out().hasColour());
    out.midLine = false;
    err.write(ByteBuffer.wrap(((midLine ? "\n" : "") + asEvent(text) + "\n").getBytes(UTF_8)));
  }

  @Override
  public Output output(String label, boolean standardError) {
    Sink sink = standardError ? err : out;
    return label.isEmpty() ? sink : new LabelledLines(sink, label);
  }

  private final class Sink implements Output {
    private final OutputStream stream;
    private final Function<Style.Styled, String> painter;
    private boolean midLine;
    private boolean broken;

    Sink(OutputStream stream, Function<Style.Styled, String> painter) {
      this.stream = stream;
      this.painter = painter;
    }

    @Override
    public void write(ByteBuffer bytes) {
      if (broken || !bytes.hasRemaining()) {
        return;
      }
      midLine = bytes.get(bytes.limit() - 1) != '\n';
      try {
        stream.write(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
      } catch (IOException e) {
        broken = true;
        failed.accept(e);
      }
    }

    @Override
    public void flush() {}
  }

  private static final class LabelledLines implements Output {
    private final Sink sink;
    private final byte[] prefix;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();

    LabelledLines(Sink sink, String label) {
      this.sink = sink;
      this.prefix = (sink.painter.apply(Style.CYAN.of(label + " |")) + " ").getBytes(UTF_8);
    }

    @Override
    public void write(ByteBuffer bytes) {
      ByteArrayOutputStream lines = new ByteArrayOutputStream();
      int start = bytes.position();
      for (int i = start; i < bytes.limit(); i++) {
        if (bytes.get(i) == '\n') {
          line.write(bytes.array(), bytes.arrayOffset() + start, i - start);
          endLine(lines);
          start = i + 1;
        }
      }
      line.write(bytes.array(), bytes.arrayOffset() + start, bytes.limit() - start);
      if (line.size() >= LONGEST_LINE) {
        endLine(lines);
      }
      sink.write(ByteBuffer.wrap(lines.toByteArray()));
    }

    private void endLine(ByteArrayOutputStream lines) {
      lines.writeBytes(prefix);
      lines.writeBytes(line.toByteArray());
      lines.write('\n');
      line.reset();
    }

    @Override
    public void flush() {
      if (line.size() > 0) {
        write(ByteBuffer.wrap(new byte[] {'\n'}));
      }
    }
  }
}
