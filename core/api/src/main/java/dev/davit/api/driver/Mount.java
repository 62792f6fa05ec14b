package dev.davit.api.driver;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.nio.file.Path;
import java.util.List;

/**
 * A host path, or a device node, that a task sees at another path. A {@linkplain View plain value}.
 */
public final class Mount extends View {
  public static final String PRIVATE = "private";

  /** The task sees what the host later mounts beneath the path. */
  public static final String HOST_TO_TASK = "host-to-task";

  /** The host also sees what the task mounts there. */
  public static final String BIDIRECTIONAL = "bidirectional";

  public Mount(Data data) {
    super(data);
  }

  public static Mount of(Path hostPath, String taskPath) {
    return new Mount(
        Data.builder().put("host_path", hostPath.toString()).put("task_path", taskPath).build());
  }

  public Mount readOnly() {
    return new Mount(data().with("read_only", true));
  }

  /** One of {@link #PRIVATE}, {@link #HOST_TO_TASK} and {@link #BIDIRECTIONAL}. */
  public Mount withPropagation(String mode) {
    if (!List.of(PRIVATE, HOST_TO_TASK, BIDIRECTIONAL).contains(mode)) {
      throw new IllegalArgumentException("\"" + mode + "\" is no mode of mount propagation");
    }
    return new Mount(data().with("propagation", mode.equals(PRIVATE) ? null : mode));
  }

  /** Has the files relabelled where SELinux is on: "z" to share them, "Z" for this task alone. */
  public Mount withSelinuxLabel(String label) {
    return new Mount(data().with("selinux_label", label.isEmpty() ? null : label));
  }

  /** Empty for none. */
  public String selinuxLabel() {
    return data().text("selinux_label");
  }

  public String propagation() {
    return data().has("propagation") ? data().text("propagation") : PRIVATE;
  }

  public Path hostPath() {
    return Path.of(data().text("host_path"));
  }

  public String taskPath() {
    return data().text("task_path");
  }

  public boolean isReadOnly() {
    return data().flag("read_only");
  }
}
