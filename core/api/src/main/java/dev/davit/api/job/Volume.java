package dev.davit.api.job;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;

/** A group's {@code volume} block. A {@linkplain View plain value}. */
public final class Volume extends View {
  public static final String HOST = "host";

  public Volume(Data data) {
    super(data);
  }

  /** What the tasks' {@code volume_mount} blocks call it. */
  public String name() {
    return data().text("name");
  }

  /** {@link #HOST}, or a type that an allocation hook provides. */
  public String type() {
    return data().text("type").isEmpty() ? HOST : data().text("type");
  }

  public boolean isReadOnly() {
    return data().flag("read_only");
  }

  public boolean isPerAlloc() {
    return data().flag("per_alloc");
  }

  /** The volume that the allocation with this index gets. */
  public String source(int index) {
    return data().text("source") + (isPerAlloc() ? "[" + index + "]" : "");
  }
}
