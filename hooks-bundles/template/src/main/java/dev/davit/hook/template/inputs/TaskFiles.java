package dev.davit.hook.template.inputs;

import dev.davit.api.files.Directory;
import dev.davit.api.files.PinnedFolder;
import dev.davit.api.hook.TaskContext;
import dev.davit.hook.template.engine.value.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The files that a task's templates may touch: its own folder and the shared one. */
public final class TaskFiles {
  private static final String SHARED = "alloc";
  private static final Set<String> MOUNTED = Set.of(SHARED, "local", "secrets");
  private static final int FOLDER_MODE = 0755;

  private final TaskContext context;
  private final int limit;

  public TaskFiles(TaskContext context, int limit) {
    this.context = context;
    this.limit = limit;
  }

  /**
   * The place, relative to the allocation's folder, of a path as the task would see it.
   *
   * @param rootIsTask whether {@code /etc/x} means {@code etc/x} in the task's folder
   * @return empty if that is outside
   */
  public Optional<Path> locate(String text, boolean rootIsTask) {
    if (text.indexOf('\0') >= 0 || text.codePoints().anyMatch(Bytes::isRaw)) {
      return Optional.empty();
    }
    Path root = context.allocationDirectory().path();
    Path task = context.taskDirectory().path();
    Path path = task.resolve(text).normalize();
    boolean ownRoot =
        ("/" + SHARED).equals(context.environment().variables().get("NOMAD_ALLOC_DIR"));
    if (text.startsWith("/") && !path.startsWith(root)) {
      boolean mounted = path.getNameCount() > 0 && MOUNTED.contains(path.getName(0).toString());
      path = mounted || rootIsTask ? Path.of(task + text).normalize() : path;
      ownRoot |= mounted;
    }
    if (ownRoot && path.startsWith(task.resolve(SHARED))) {
      path = root.resolve(task.relativize(path));
    }
    Path place = path;
    return Stream.of(task, root.resolve(SHARED))
        .filter(folder -> place.startsWith(folder) && !place.equals(folder))
        .findFirst()
        .map(_ -> root.relativize(place));
  }

  public String read(Path place) throws IOException {
    try (InputStream input =
        Channels.newInputStream(context.allocationDirectory().read(place.toString()))) {
      byte[] bytes = input.readNBytes(limit + 1);
      if (bytes.length > limit) {
        throw new IOException("it is larger than the limit of " + limit + " bytes");
      }
      return Bytes.text(bytes);
    }
  }

  /** Watches each name on the way to a file, as far as they exist. */
  void watch(Path place, FolderWatch watch, Runnable listener) throws IOException {
    for (int i = 1; i < place.getNameCount(); i++) {
      try (PinnedFolder folder =
          context.allocationDirectory().pin(place.subpath(0, i).toString())) {
        watch.add(folder, place.getName(i).toString(), listener);
      }
    }
  }

  /** Makes the folders that are missing, and replaces the file at once. */
  public void write(Path place, byte[] content, int mode, String user, String group)
      throws IOException {
    Directory root = context.allocationDirectory();
    // The first is the task's folder or the shared one, which the standard hooks make.
    for (int i = 2; i < place.getNameCount(); i++) {
      String folder = place.subpath(0, i).toString();
      if (root.stat(folder).isEmpty()) {
        root.createFolder(folder, FOLDER_MODE);
      }
    }
    root.write(place.toString(), content, mode, user, group);
  }
}
