package dev.davit.http.routes;

import dev.davit.api.driver.LogTarget;
import dev.davit.api.files.LogReader;
import dev.davit.api.http.ApiException;
import dev.davit.api.http.Output;
import dev.davit.api.http.Reply;
import dev.davit.api.http.Request;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.http.wire.Shape;
import dev.davit.lifecycle.LocalAllocation;
import dev.davit.lifecycle.LocalNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** A task's output, as raw bytes or as Nomad's frames. */
record LogRoutes(LocalNode node) {
  private static final int FRAME_BYTES = 64 * 1024;

  List<Route> routes() {
    return List.of(
        Route.get("/v1/client/fs/logs/{id}", Role.READ, "Read a task's output", this::logs)
            .taking("task", "type", "origin", "offset", "plain"));
  }

  private Reply logs(Request call) {
    boolean plain = call.flag("plain", false);
    LogReader reader = reader(call);
    long length = seek(call, reader);
    return Reply.stream(plain ? Reply.TEXT : Reply.JSON, out -> copy(reader, length, plain, out));
  }

  private LogReader reader(Request call) {
    String task = call.text("task", "");
    if (task.isEmpty()) {
      throw call.invalid("task", "the name of a task");
    }
    String stream = call.text("type", "");
    if (!List.of(LogReader.STDOUT, LogReader.STDERR).contains(stream)) {
      throw call.invalid("type", "stdout or stderr");
    }
    LocalAllocation allocation = TaskRoutes.allocation(node, call, task);
    LogTarget target =
        allocation
            .logs(task)
            .orElseThrow(
                () ->
                    ApiException.notFound(
                        "task \"" + task + "\" has not started, or its logs are disabled"));
    return LogReader.of(allocation.directory(), target, stream);
  }

  /** Returns how much there is to send, so that a busy task cannot keep the reply going. */
  private static long seek(Request call, LogReader reader) {
    try {
      switch (call.text("origin", "start")) {
        case "start" -> reader.seekFromStart(call.count("offset"));
        case "end" -> reader.seekFromEnd(call.count("offset"));
        default -> throw call.invalid("origin", "start or end");
      }
      return reader.available();
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private static void copy(LogReader reader, long length, boolean plain, Output out)
      throws IOException {
    byte[] bytes = new byte[(int) Math.min(length, FRAME_BYTES)];
    long left = length;
    while (left > 0) {
      int count = read(reader, ByteBuffer.wrap(bytes, 0, (int) Math.min(left, bytes.length)));
      if (count == 0) {
        return;
      }
      if (plain) {
        out.bytes().write(bytes, 0, count);
      } else {
        Shape frame =
            Shape.of("Data", Arrays.copyOf(bytes, count))
                .and("File", reader.file())
                .and("Offset", reader.offset());
        out.json(frame);
      }
      left -= count;
    }
  }

  private static int read(LogReader reader, ByteBuffer into) {
    try {
      return reader.read(into);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private static ApiException unreadable(IOException cause) {
    return ApiException.conflict("cannot read the log: " + cause.getMessage());
  }
}
