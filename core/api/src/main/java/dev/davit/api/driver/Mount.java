package dev.davit.api.driver;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.nio.file.Path;

/** A host path, or a device node, that a task sees at another path. */
public final class Mount extends View {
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
