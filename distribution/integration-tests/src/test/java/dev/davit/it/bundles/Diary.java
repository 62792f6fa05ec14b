package dev.davit.it.bundles;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.Allocation;
import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Exit;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.api.job.Task;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import org.osgi.framework.FrameworkUtil;

/**
 * The hook inside the tests' bundles. It serves the tasks that have its name, numbers its calls in
 * saved state, and writes each as {@code NUMBER VERSION WHAT} to a file named for the allocation.
 */
public final class Diary implements TaskHookFactory {
  private final Map<String, Object> properties;
  private final String version = FrameworkUtil.getBundle(Diary.class).getVersion().toString();
  private volatile PluginContext node;

  public Diary(Map<String, Object> properties) throws Exception {
    this.properties = properties;
    misbehaveAt("activate");
  }

  private String property(String key) {
    return String.valueOf(properties.getOrDefault(key, ""));
  }

  private void misbehaveAt(String phase) throws InterruptedException {
    if (property("fails").equals(phase)) {
      throw new IllegalStateException("made to fail in " + phase);
    }
    if (property("blocks").equals(phase)) {
      new CountDownLatch(1).await();
    }
  }

  @Override
  public String name() {
    return property("name");
  }

  @Override
  public Set<String> after() {
    return Set.of(property("after"));
  }

  @Override
  public int stateFormat() {
    return Integer.parseInt(property("format"));
  }

  @Override
  public void start(PluginContext context) throws Exception {
    node = context;
    write("starts", version + " " + context.settings());
    misbehaveAt("start");
    if (context.settings().flag("refuse")) {
      throw PluginException.fatal("told to refuse");
    }
  }

  private void write(String file, String line) throws IOException {
    // Unlike a channel, this stream is not closed by an interrupt.
    try (var out = new FileOutputStream(node.stateDirectory().resolve(file).toFile(), true)) {
      out.write((line + "\n").getBytes(UTF_8));
    }
  }

  @Override
  public boolean appliesTo(Allocation allocation, Task task) {
    return task.name().equals(name());
  }

  @Override
  public TaskHook create(TaskContext context) {
    return new Entries(context);
  }

  private final class Entries implements TaskHook {
    private final TaskContext context;

    Entries(TaskContext context) {
      this.context = context;
    }

    @Override
    public Contribution prestart() throws Exception {
      note("prestart");
      if (!context.config().isEmpty()) {
        context.emit("Configured", context.config().toString());
      }
      return Contribution.builder().variable("DIARY", version).build();
    }

    @Override
    public void resume() throws Exception {
      note("resume");
    }

    @Override
    public void exited(Exit exit) throws Exception {
      note("exited=" + exit.code());
    }

    @Override
    public void stop() throws Exception {
      misbehaveAt("stop");
    }

    private void note(String what) throws Exception {
      long number = context.state().number("calls") + 1;
      context.save(Data.of(Map.of("calls", number)));
      write(context.allocation().id(), number + " " + version + " " + what);
      misbehaveAt(what);
    }
  }
}
