package dev.davit.http.local;

import dev.davit.api.driver.LogTarget;
import dev.davit.api.files.LogReader;
import dev.davit.api.http.ApiException;
import dev.davit.api.http.Reply;
import dev.davit.api.http.Request;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.http.wire.Shape;
import dev.davit.lifecycle.LocalAllocation;
import dev.davit.lifecycle.LocalNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/** A task's output, across its rotating files. */
public record LogRoutes(LocalNode node) implements RouteProvider {
  @Override
  public List<Route> routes() {
    return List.of(
        Route.get("/v1/client/fs/logs/{id}", Role.READ, "Read a task's output", this::logs)
            .taking("task", "type", "origin", "offset", "follow", "plain")
            .onNodeOfAllocation());
  }

  private Reply logs(Request call) {
    Target target = Target.of(node, call);
    LogReader reader = reader(call, target.allocation(), target.oneTask(call));
    long length = Unreadable.guard(() -> seek(call, reader));
    Pump pump = new Pump(call, new Log(reader, target.allocation()), call.flag("plain", false));
    return call.flag("follow", false) ? pump.following() : pump.upTo(length);
  }

  private static LogReader reader(Request call, LocalAllocation allocation, String task) {
    String stream = call.text("type", "");
    if (!List.of(LogReader.STDOUT, LogReader.STDERR).contains(stream)) {
      throw call.invalid("type", "stdout or stderr");
    }
    String absent = "task \"" + task + "\" has not started, or its logs are disabled";
    LogTarget target = allocation.logs(task).orElseThrow(() -> ApiException.notFound(absent));
    return LogReader.of(allocation.directory(), target, stream);
  }

  /** Returns how much lies ahead. */
  private static long seek(Request call, LogReader reader) throws IOException {
    long offset = call.count("offset");
    if (!FileRoutes.countsFromEnd(call)) {
      reader.seekFromStart(offset);
    } else {
      reader.seekFromEnd(offset);
      if (offset == 0) {
        // "nomad alloc logs -f" asks for this, and expects the newest file whole.
        reader.seekFromEnd(reader.offset());
      }
    }
    return reader.available();
  }

  private record Log(LogReader reader, LocalAllocation allocation) implements Feed {
    @Override
    public int read(ByteBuffer into) throws IOException {
      return reader.read(into);
    }

    @Override
    public Shape position() {
      return Shape.of("File", reader.file()).and("Offset", reader.offset());
    }

    @Override
    public boolean isGone() {
      return allocation.removed().isDone();
    }
  }
}
