package dev.davit.driver.docker;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the engine's log of a container: lines, or pieces of long ones, each with its time. */
final class LogEntries {
  private static final int STAMP = "2006-01-02T15:04:05.000000000Z ".length();
  private static final int PIECE = 16 << 10;
  private static final Pattern STAMP_FORM =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\dT[\\d:]{8}\\.\\d{9}Z ");

  /** The pieces of one line share their time. */
  record Entry(int stream, long nanos, ByteBuffer text) {}

  private final InputStream in;
  private final boolean terminal;
  private byte[] nextStamp = {};

  LogEntries(InputStream in, boolean terminal) {
    this.in = terminal ? new BufferedInputStream(in) : in;
    this.terminal = terminal;
  }

  /** Null at the end. */
  @Nullable Entry next() throws IOException {
    Frame frame = terminal ? readUnframed() : Frame.read(in);
    if (frame == null) {
      return null;
    }
    byte[] bytes = frame.bytes();
    try {
      Instant time =
          Instant.parse(new String(bytes, 0, Math.min(bytes.length, STAMP), US_ASCII).strip());
      int start = Math.min(bytes.length, STAMP);
      return new Entry(
          frame.stream(),
          Instant.EPOCH.until(time, ChronoUnit.NANOS),
          ByteBuffer.wrap(bytes, start, bytes.length - start));
    } catch (DateTimeParseException | ArithmeticException _) {
      throw new EngineException(500, "an entry in Docker's log has no time");
    }
  }

  /** A terminal's entry ends with its line, or where the next piece's time begins. */
  private @Nullable Frame readUnframed() throws IOException {
    ByteArrayOutputStream entry = new ByteArrayOutputStream();
    entry.writeBytes(nextStamp);
    nextStamp = new byte[0];
    for (int next = in.read(), last = 0; next >= 0; last = next, next = in.read()) {
      entry.write(next);
      if (next == '\n') {
        break;
      } else if (last == 'Z' && next == ' ' && entry.size() > PIECE) {
        byte[] bytes = entry.toByteArray();
        int end = bytes.length - STAMP;
        if (STAMP_FORM.matcher(new String(bytes, end, STAMP, US_ASCII)).matches()) {
          nextStamp = Arrays.copyOfRange(bytes, end, bytes.length);
          return new Frame(Frame.STDOUT, Arrays.copyOf(bytes, end));
        }
      }
    }
    return entry.size() == 0 ? null : new Frame(Frame.STDOUT, entry.toByteArray());
  }
}
