package dev.davit.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.data.Data;
import dev.davit.api.driver.LogTarget;
import dev.davit.api.files.Directory;
import dev.davit.api.files.LogReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A job's tasks on a {@link TestAgent}, at one moment. Immutable. Of several tasks with one name,
 * it has that of the newest allocation.
 */
public final class TestJob {
  private record Seen(List<String> events, String stdout, String stderr) {}

  private final Map<String, Seen> tasks;

  private TestJob(Map<String, Seen> tasks) {
    this.tasks = tasks;
  }

  static TestJob of(List<Data> allocations, Path folders) throws IOException {
    Map<String, Seen> tasks = new TreeMap<>();
    Comparator<Data> byAge =
        Comparator.comparingLong(allocation -> allocation.number("CreateIndex"));
    for (Data allocation : allocations.stream().sorted(byAge).toList()) {
      Directory folder = Directory.of(folders.resolve(allocation.text("ID")));
      Data states = allocation.block("TaskStates");
      for (String task : states.keys()) {
        List<String> events =
            states.block(task).blocks("Events").stream()
                .map(event -> event.text("Type") + ": " + event.text("DisplayMessage"))
                .toList();
        String stdout = read(folder, task, LogReader.STDOUT);
        tasks.put(task, new Seen(events, stdout, read(folder, task, LogReader.STDERR)));
      }
    }
    return new TestJob(tasks);
  }

  private static String read(Directory allocation, String task, String stream) throws IOException {
    LogReader reader = LogReader.of(allocation, LogTarget.of("alloc/logs", task, 0, 0), stream);
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    ByteBuffer part = ByteBuffer.allocate(8192);
    byte[] bytes = new byte[part.capacity()];
    for (int count = reader.read(part); count > 0; count = reader.read(part.clear())) {
      part.get(0, bytes, 0, count);
      all.write(bytes, 0, count);
    }
    return all.toString(UTF_8);
  }

  public String stdout(String task) {
    return named(task).stdout();
  }

  public String stderr(String task) {
    return named(task).stderr();
  }

  /** The last ten, each as {@code TYPE: MESSAGE}. */
  public List<String> events(String task) {
    return named(task).events();
  }

  private Seen named(String task) {
    Seen seen = tasks.get(task);
    if (seen == null) {
      throw new AssertionError("there is no task \"" + task + "\" among " + tasks.keySet());
    }
    return seen;
  }

  @Override
  public String toString() {
    return tasks.isEmpty() ? "no task has been placed" : tasks.toString();
  }
}
