package dev.davit.api.driver;

import dev.davit.api.data.Data;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The process that a {@link CommandDriver} wants for a task. Immutable.
 *
 * <p>Any thread may use it, without blocking. It is not saved, but asked for at each start.
 */
public final class Program {
  private final Data config;
  private final List<Mount> mounts;

  private Program(Data config, List<Mount> mounts) {
    this.config = config;
    this.mounts = mounts;
  }

  /**
   * The program and its arguments, which no shell reads. The program is looked for in the task's
   * folders first, and a bare name then on the {@code PATH}.
   */
  public static Program of(List<String> words) {
    String command = Command.of(words).words().getFirst();
    return new Program(
        Data.EMPTY.with("command", command).with("args", words.subList(1, words.size())),
        List.of());
  }

  /**
   * Sets another key of the config that the {@link Isolation}'s driver takes, such as {@code
   * work_dir} or {@code cap_add}. Null leaves it unset.
   */
  public Program withOption(String key, @Nullable Object value) {
    return new Program(config.with(key, value), mounts);
  }

  /** Shows a file or folder of the host's in the sandbox, read-only, at the same path. */
  public Program withHostPath(Path path) {
    Mount mount = Mount.of(path, path.toString()).readOnly();
    return new Program(config, Stream.concat(mounts.stream(), Stream.of(mount)).toList());
  }

  Data config() {
    return config;
  }

  List<Mount> mounts() {
    return mounts;
  }
}
