package dev.davit.it.releases.sample;

import dev.davit.api.driver.CommandDriver;
import dev.davit.api.driver.Isolation;
import dev.davit.api.driver.Launch;
import dev.davit.api.driver.Program;
import java.util.List;

/** Runs a script under a shim. */
public final class ShellDriver extends CommandDriver {
  public ShellDriver() {
    super("sample-shell", Isolation.NONE);
  }

  @Override
  protected Program program(Launch launch) {
    return Program.of(List.of("/bin/sh", "-c", launch.config().text("script")));
  }
}
