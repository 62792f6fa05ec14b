package dev.davit.http.local;

import dev.davit.api.data.Data;
import dev.davit.api.http.Output;
import dev.davit.api.http.Reply;
import dev.davit.api.http.Request;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Sends a feed, as raw bytes or as Nomad's frames. */
record Pump(Request call, Feed feed, boolean plain) {
  private static final int FRAME_BYTES = 64 * 1024;
  private static final long HEARTBEAT_MILLIS = 1000;
  private static final long SHORTEST_PAUSE_MILLIS = 10;
  private static final long LONGEST_PAUSE_MILLIS = 200;

  /** Sends no more than {@code length}, so that a busy task cannot keep the reply going. */
  Reply upTo(long length) {
    return Reply.stream(
        plain ? Reply.TEXT : Reply.JSON,
        out -> {
          byte[] buffer = new byte[Math.clamp(length, 0, FRAME_BYTES)];
          for (long left = length, sent = 1; left > 0 && sent > 0; left -= sent) {
            sent = move(buffer, Math.clamp(left, 0, buffer.length), out);
          }
        });
  }

  /** Goes on until the feed or the client has gone. */
  Reply following() {
    return Reply.stream(plain ? Reply.TEXT : Reply.JSON, this::follow);
  }

  private void follow(Output out) throws IOException, InterruptedException {
    byte[] buffer = new byte[FRAME_BYTES];
    long pause = 0;
    long checked = System.nanoTime();
    while (true) {
      boolean idle = move(buffer, buffer.length, out) == 0;
      if (idle && feed.isGone()) {
        return;
      }
      if (System.nanoTime() - checked >= TimeUnit.MILLISECONDS.toNanos(HEARTBEAT_MILLIS)) {
        if (call.isAbandoned()) {
          return;
        }
        if (idle && !plain) {
          out.json(Data.EMPTY);
        }
        checked = System.nanoTime();
      }
      out.flush();
      pause = idle ? Math.clamp(2 * pause, SHORTEST_PAUSE_MILLIS, LONGEST_PAUSE_MILLIS) : 0;
      Thread.sleep(pause);
    }
  }

  private int move(byte[] buffer, int most, Output out) throws IOException {
    int count = Unreadable.guard(() -> feed.read(ByteBuffer.wrap(buffer, 0, most)));
    Optional<String> event = feed.event();
    if (plain) {
      out.bytes().write(buffer, 0, count);
    } else if (count > 0) {
      out.json(feed.position().and("Data", Arrays.copyOf(buffer, count)));
    } else if (event.isPresent()) {
      out.json(feed.position().and("FileEvent", event.get()));
    }
    return count;
  }
}
