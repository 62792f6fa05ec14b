package dev.davit.api.hook;

import dev.davit.api.data.Data;
import dev.davit.api.data.SharedKey;
import dev.davit.api.data.View;
import dev.davit.api.job.Volume;
import java.nio.file.Path;

/**
 * Where an allocation hook has put one of the group's volumes, for tasks to mount from. A
 * {@linkplain View plain value}.
 */
public final class PreparedVolume extends View {
  public PreparedVolume(Data data) {
    super(data);
  }

  /** A task that mounts a volume which is no host volume waits for this value. */
  public static SharedKey<PreparedVolume> key(Volume volume) {
    return SharedKey.of("volume." + volume.name(), PreparedVolume::new);
  }

  /** A folder, or the node of a block device. */
  public static PreparedVolume at(Path path) {
    return new PreparedVolume(Data.EMPTY.with("path", path.toString()));
  }

  public Path path() {
    return Path.of(data().text("path"));
  }
}
