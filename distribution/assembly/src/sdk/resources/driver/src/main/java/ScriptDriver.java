package ${package};

import dev.davit.api.driver.CommandDriver;
import dev.davit.api.driver.Driver;
import dev.davit.api.driver.Isolation;
import dev.davit.api.driver.Launch;
import dev.davit.api.driver.Program;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Runs a task's script. Davit adds logs, signals, usage and recovery. */
@Component(service = Driver.class)
public final class ScriptDriver extends CommandDriver {
  public ScriptDriver() {
    // Isolation.SANDBOX confines tasks as the exec driver does, and needs root.
    super("${artifactId}", Isolation.NONE);
  }

  @Override
  protected Program program(Launch launch) {
    return Program.of(List.of("/bin/sh", "-c", launch.config().text("script")));
  }
}
