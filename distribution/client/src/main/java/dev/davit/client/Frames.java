package dev.davit.client;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;

/** An answer that is one JSON object after another. */
final class Frames {
  /** Well beyond the time between an idle stream's empty objects. */
  static final Duration SILENCE = Duration.ofMinutes(2);

  private final InputStream answer;
  private @Nullable JsonParser parser;

  Frames(InputStream answer) {
    this.answer = answer;
  }

  /** Empty at the answer's end. */
  Optional<Json> next() throws IOException {
    try {
      if (parser == null) {
        parser = JsonText.parser(answer); // Not sooner, as it waits for the first bytes.
      }
      return parser.nextToken() == null ? Optional.empty() : Optional.of(JsonText.read(parser));
    } catch (JacksonException e) {
      throw e.getCause() instanceof IOException cause
          ? cause
          : new IOException("the stream is damaged or was cut short", e);
    }
  }

  void close() throws IOException {
    answer.close();
  }

  /** The bytes that the frames of a log or file carry. */
  InputStream data() {
    return new InputStream() {
      private ByteBuffer frame = ByteBuffer.allocate(0);

      @Override
      public int read() throws IOException {
        return fill() ? frame.get() & 0xff : -1;
      }

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        if (length == 0) {
          return 0;
        } else if (!fill()) {
          return -1;
        }
        int count = Math.min(length, frame.remaining());
        frame.get(bytes, offset, count);
        return count;
      }

      private boolean fill() throws IOException {
        while (!frame.hasRemaining()) {
          Optional<Json> next = next();
          if (next.isEmpty()) {
            return false;
          }
          frame = ByteBuffer.wrap(next.get().get("Data").asBytes());
        }
        return true;
      }

      @Override
      public void close() throws IOException {
        answer.close();
      }
    };
  }
}
