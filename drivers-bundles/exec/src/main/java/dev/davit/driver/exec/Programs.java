package dev.davit.driver.exec;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** Where a task's command may be. */
final class Programs {
  static final String DEFAULT_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

  private Programs() {}

  /**
   * The paths to try, in order. Only a bare name is looked for in the folders of the search path.
   */
  static List<String> candidates(String command, String taskFolder, String searchPath) {
    Stream<String> own =
        Stream.of(tidy(taskFolder + "/local/" + command), tidy(taskFolder + "/" + command));
    Stream<String> others =
        command.contains("/")
            ? Stream.of(command).filter(path -> path.startsWith("/"))
            : Stream.of(searchPath.split(":", -1))
                .filter(folder -> folder.startsWith("/"))
                .map(folder -> folder + "/" + command);
    return Stream.concat(own, others).distinct().toList();
  }

  /** Normalizes as text, since {@code Path} refuses names that the locale cannot encode. */
  static String tidy(String path) {
    Deque<String> names = new ArrayDeque<>();
    for (String name : path.split("/", -1)) {
      if (name.equals("..")) {
        names.pollLast();
      } else if (!name.isEmpty() && !name.equals(".")) {
        names.addLast(name);
      }
    }
    return "/" + String.join("/", names);
  }
}
