package dev.davit.jobspec.plugin;

import dev.davit.api.data.Data;
import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import dev.davit.api.job.Task;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.EvaluatedBlock;
import dev.davit.jobspec.PluginDescriptor;
import dev.davit.jobspec.codec.OpaqueBody;
import dev.davit.jobspec.codec.Places;
import dev.davit.jobspec.plugin.Coercion.Mistake;
import dev.davit.jobspec.plugin.Coercion.Stage;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A {@code driver}, {@code hook} or {@code extension} block of a descriptor.
 *
 * @param serves paths such as {@code task.template}
 */
public record Plugin(
    String name,
    String kind,
    boolean always,
    Set<String> serves,
    @Nullable ConfigSchema configSchema,
    @Nullable ConfigSchema settingsSchema,
    boolean hasTopLevelSettings,
    List<String> loneSettings,
    @Nullable CheckClass check,
    @Nullable CheckClass mutator)
    implements PluginDescriptor {

  @Override
  public boolean mayConcern(Job job, Group group, Task task) {
    return isDriver() || serves.isEmpty() || isNeededBy(job, group, task);
  }

  boolean isNeededBy(Job job, Group group, Task task) {
    for (String path : serves) {
      if (ServedPaths.isUsed(path, job, group, task)) {
        return true;
      }
    }
    return always;
  }

  @Override
  public boolean isDriver() {
    return kind.equals("driver");
  }

  @Override
  public Data config(Data written) {
    return coerce(configSchema, written, "config");
  }

  @Override
  public Data settings(Data written) {
    return coerce(settingsSchema, written, "settings");
  }

  @Override
  public Data readSettings(EvaluatedBlock config, Diagnostics diagnostics) {
    Places places = new Places();
    Data written = new OpaqueBody(places, diagnostics).read(config, "config");
    if (settingsSchema == null) {
      return written;
    }
    Coercion coercion = new Coercion(Stage.PARTIAL);
    Data settings = coercion.block(settingsSchema, written, "config");
    for (Mistake mistake : coercion.mistakes()) {
      diagnostics.error(
          places.find(mistake.path(), config.range()), "For " + this + ", " + mistake.message());
    }
    return settings;
  }

  private Data coerce(@Nullable ConfigSchema schema, Data written, String path) {
    if (schema == null) {
      return written;
    }
    Coercion coercion = new Coercion(Stage.FINAL);
    Data result = coercion.block(schema, written, path);
    if (!coercion.mistakes().isEmpty()) {
      String all =
          coercion.mistakes().stream().map(Mistake::message).collect(Collectors.joining(" "));
      throw new IllegalArgumentException("For " + this + ", " + all);
    }
    return result;
  }

  @Override
  public String toString() {
    return kind + " \"" + name + "\"";
  }
}
