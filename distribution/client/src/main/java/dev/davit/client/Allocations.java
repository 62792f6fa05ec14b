package dev.davit.client;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;

/** The calls about allocations and their tasks. Ids are whole. */
public final class Allocations {
  private final DavitClient client;

  Allocations(DavitClient client) {
    this.client = client;
  }

  /** All allocations in the client's namespace. */
  public List<Allocation> list() {
    return list("");
  }

  /** The allocations whose ids start with this. */
  public List<Allocation> list(String prefix) {
    return client.get("allocations").query("prefix", prefix).json().mapItems(Allocation::new);
  }

  /** A whole allocation. */
  public Allocation get(String id) {
    return watch(id).next();
  }

  /** Follows an allocation. */
  public Watch<Allocation> watch(String id) {
    return new Watch<>(() -> client.get("allocation", id), Allocation::new);
  }

  /** Stops an allocation, so that another takes its place. */
  public Receipt stop(String id) {
    return new Receipt(client.put("allocation", id, "stop").json());
  }

  /** Restarts one task in place or, if the name is empty, all that run. */
  public void restart(String id, String task) {
    client.put("client", "allocation", id, "restart").body(Map.of("TaskName", task)).send();
  }

  /** Restarts all tasks in the order of their lifecycle, even those that have ended. */
  public void restartAll(String id) {
    client.put("client", "allocation", id, "restart").body(Map.of("AllTasks", true)).send();
  }

  /** Sends a signal, such as {@code SIGHUP}, to one task or, if the name is empty, to all. */
  public void signal(String id, String task, String signal) {
    client
        .put("client", "allocation", id, "signal")
        .body(Map.of("Task", task, "Signal", signal))
        .send();
  }

  /** The CPU and memory that an allocation uses now. */
  public Usage usage(String id) {
    return new Usage(client.get("client", "allocation", id, "stats").json());
  }

  /** A task's standard output, across its log files. The caller closes it. */
  public InputStream stdout(String id, String task, ReadOptions options) {
    return log(id, task, "stdout", options);
  }

  /** A task's standard error, across its log files. The caller closes it. */
  public InputStream stderr(String id, String task, ReadOptions options) {
    return log(id, task, "stderr", options);
  }

  private InputStream log(String id, String task, String type, ReadOptions options) {
    if (options.fromEnd && options.offset == 0) {
      return options.follow ? logFromNow(id, task, type) : InputStream.nullInputStream();
    }
    return frames(
        client
            .get("client", "fs", "logs", id)
            .query("task", task)
            .query("type", type)
            .query("follow", options.follow),
        options);
  }

  /** To the API, nothing before the end means the whole of the newest file. */
  private InputStream logFromNow(String id, String task, String type) {
    try (InputStream end = log(id, task, type, new ReadOptions().last(1))) {
      int seen = end.read() < 0 ? 0 : 1;
      ReadOptions options = new ReadOptions().follow(true);
      InputStream log = log(id, task, type, seen == 0 ? options : options.last(seen));
      log.skipNBytes(seen);
      return log;
    } catch (IOException e) {
      throw new DavitException("the log's stream broke: " + e.getMessage(), e);
    }
  }

  private static InputStream frames(Request request, ReadOptions options) {
    request.query("origin", options.fromEnd ? "end" : "start").query("offset", options.offset);
    return new Frames(request.timeout(Frames.SILENCE).stream()).data();
  }

  /** What is in a folder. Paths start at the allocation's own folder. */
  public List<FileInfo> files(String id, String path) {
    return file("ls", id, path).json().mapItems(FileInfo::new);
  }

  /** Describes a file or folder. */
  public FileInfo stat(String id, String path) {
    return new FileInfo(file("stat", id, path).json());
  }

  /** A file's content. The caller closes it. */
  public InputStream read(String id, String path, ReadOptions options) {
    long start =
        options.fromEnd ? Math.max(0, stat(id, path).size() - options.offset) : options.offset;
    if (options.follow) {
      return frames(file("stream", id, path), new ReadOptions().skip(start));
    }
    return start == 0
        ? file("cat", id, path).stream()
        : file("readat", id, path).query("offset", start).query("limit", -1).stream();
  }

  private Request file(String verb, String id, String path) {
    return client.get("client", "fs", verb, id).query("path", path);
  }

  /** Starts a command inside a running task. The caller closes it. */
  public Execution exec(String id, String task, List<String> command) {
    return exec(id, task, command, false);
  }

  /** Starts a command on a terminal inside a running task. The caller closes it. */
  public Execution execOnTerminal(String id, String task, List<String> command) {
    return exec(id, task, command, true);
  }

  private Execution exec(String id, String task, List<String> command, boolean terminal) {
    return client
        .get("client", "allocation", id, "exec")
        .query("task", task)
        .query("tty", terminal)
        .query("command", Json.of(command))
        .upgrade();
  }
}
