package dev.davit.api.job;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A {@code group} block: tasks that are placed together. A {@linkplain View plain value}. */
public final class Group extends View {
  public Group(Data data) {
    super(data);
  }

  public String name() {
    return data().text("name");
  }

  public int count() {
    return (int) data().number("count");
  }

  public Map<String, String> meta() {
    return data().textMap("meta");
  }

  public List<Constraint> constraints() {
    return Constraint.in(data());
  }

  public List<Network> networks() {
    return Network.in(data());
  }

  public List<Volume> volumes() {
    return data().blocks("volume").stream().map(Volume::new).toList();
  }

  public long diskMb() {
    return data().block("ephemeral_disk").number("size");
  }

  /** Whether a replacement prefers the node of the one before it, and there gets its data. */
  public boolean hasStickyDisk() {
    return data().block("ephemeral_disk").flag("sticky") || migratesDisk();
  }

  /** Whether that data follows a replacement to another node, too. */
  public boolean migratesDisk() {
    return data().block("ephemeral_disk").flag("migrate");
  }

  public Duration shutdownDelay() {
    return data().duration("shutdown_delay");
  }

  public List<Task> tasks() {
    return Blocks.all(data(), "task", Task::new);
  }

  public Optional<Task> task(String name) {
    return Blocks.named(data(), "task", name).map(Task::new);
  }

  /**
   * The body of its {@code hook "NAME"} block, or of its {@code davit.hook.NAME.*} meta keys, as
   * written. A hook reads its own through {@link dev.davit.api.hook.HookContext#config}.
   */
  public Optional<Data> hookConfig(String hook) {
    return HookBlocks.config(data(), hook);
  }
}
