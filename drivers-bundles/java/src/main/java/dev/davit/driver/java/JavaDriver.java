package dev.davit.driver.java;

import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.driver.CommandDriver;
import dev.davit.api.driver.Driver;
import dev.davit.api.driver.Isolation;
import dev.davit.api.driver.Launch;
import dev.davit.api.driver.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Runs a jar or a class on the host's Java, in the sandbox. */
@Component(service = Driver.class)
public final class JavaDriver extends CommandDriver {
  private volatile @Nullable JavaHome home;

  public JavaDriver() {
    super("java", Isolation.SANDBOX);
  }

  @Override
  protected Map<String, String> prepare(PluginContext context) throws PluginException {
    String searchPath = Objects.requireNonNullElse(System.getenv("PATH"), "");
    JavaHome found = JavaHome.find(context.settings().text("java_home"), searchPath);
    home = found;
    return Map.of("driver.java.version", found.version());
  }

  @Override
  protected Program program(Launch launch) throws PluginException {
    Data config = launch.config();
    if (config.text("jar_path").isEmpty() && config.text("class").isEmpty()) {
      throw PluginException.fatal("the java driver needs jar_path or class");
    }
    JavaHome java = Objects.requireNonNull(home);
    List<String> words = new ArrayList<>(List.of(java.program().toString()));
    words.addAll(config.texts("jvm_options"));
    if (!config.text("class_path").isEmpty()) {
      words.addAll(List.of("-cp", config.text("class_path")));
    }
    if (!config.text("jar_path").isEmpty()) {
      words.addAll(List.of("-jar", config.text("jar_path")));
    }
    if (!config.text("class").isEmpty()) {
      words.add(config.text("class"));
    }
    words.addAll(config.texts("args"));
    Program program = Program.of(words).withHostPath(java.folder());
    for (String key : List.of("work_dir", "pid_mode", "ipc_mode", "cap_add", "cap_drop")) {
      program = program.withOption(key, config.get(key));
    }
    return program;
  }
}
