package dev.davit.api;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.nio.file.Path;

/** A path on a node that jobs may ask for by name. A {@linkplain View plain value}. */
public final class HostVolume extends View {
  public HostVolume(Data data) {
    super(data);
  }

  public static HostVolume of(String name, Path path) {
    return new HostVolume(Data.builder().put("name", name).put("path", path.toString()).build());
  }

  public HostVolume readOnly() {
    return new HostVolume(data().with("read_only", true));
  }

  public String name() {
    return data().text("name");
  }

  public Path path() {
    return Path.of(data().text("path"));
  }

  public boolean isReadOnly() {
    return data().flag("read_only");
  }
}
