package dev.davit.driver.exec;

import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.driver.Capability;
import dev.davit.api.driver.Driver;
import java.util.Set;
import java.util.function.Supplier;
import org.osgi.service.component.annotations.Component;

/** Runs a command on the host, without isolation. */
@Component(service = Driver.class)
public final class RawExecDriver extends ShimDriver {
  private final Supplier<Cgroups> cgroups;

  public RawExecDriver() {
    this(Cgroups::beneathOwn);
  }

  RawExecDriver(Supplier<Cgroups> cgroups) {
    this.cgroups = cgroups;
  }

  @Override
  public String name() {
    return "raw_exec";
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of(Capability.SIGNALS, Capability.EXEC);
  }

  @Override
  Requests configure(PluginContext context) throws PluginException {
    RawExecSettings settings = RawExecSettings.of(context.settings(), context.nodeOptions());
    Cgroups place = cgroups.get();
    return launch -> RawExecRequest.of(launch, settings, place);
  }
}
