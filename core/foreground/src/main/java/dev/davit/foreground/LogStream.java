package dev.davit.foreground;

import dev.davit.api.data.Data;
import dev.davit.api.driver.LogTarget;
import dev.davit.api.files.Directory;
import dev.davit.api.files.LogReader;
import dev.davit.api.job.Job;
import dev.davit.api.job.Task;
import dev.davit.config.Foreground.Output;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.UnaryOperator;

/**
 * Shows one stream of one task. Rotation would drop what a slow screen has not taken yet, so the
 * driver is told to keep every file, and each is removed here once it has been shown.
 */
final class LogStream {
  private static final String LOGS = "logs";
  private static final String MAX_FILES = "max_files";
  private static final int EVERY_FILE = Integer.MAX_VALUE;

  private final Directory allocation;
  private final LogReader reader;
  private final Output output;
  private final long filesToKeep;
  private final Deque<String> files = new ArrayDeque<>();

  LogStream(Directory allocation, LogTarget target, String stream, Task task, Output output) {
    this.allocation = allocation;
    this.reader = LogReader.of(allocation, target, stream);
    this.output = output;
    this.filesToKeep = Math.max(task.data().block(LOGS).number(MAX_FILES), 1);
  }

  static Job keepingEveryFile(Job job) {
    UnaryOperator<Data> keep =
        task -> task.with(LOGS, task.block(LOGS).with(MAX_FILES, EVERY_FILE));
    return new Job(changeEach(job.data(), "group", group -> changeEach(group, "task", keep)));
  }

  private static Data changeEach(Data parent, String block, UnaryOperator<Data> change) {
    return parent.with(block, parent.blocks(block).stream().map(change).toList());
  }

  /** Shows at most a bufferful, and answers whether there was anything new. */
  boolean showSome(ByteBuffer buffer) throws IOException {
    if (reader.read(buffer.clear()) == 0) {
      return false;
    }
    output.write(buffer.flip());
    if (!reader.file().equals(files.peekLast())) {
      files.addLast(reader.file());
      if (files.size() > filesToKeep) {
        allocation.delete(files.removeFirst());
      }
    }
    return true;
  }

  /** Shows all that is there now, though a restarted task may be adding more. */
  void showRest(ByteBuffer buffer) throws IOException {
    long remaining = reader.available();
    while (remaining > 0 && showSome(buffer)) {
      remaining -= buffer.limit();
    }
    output.flush();
  }
}
