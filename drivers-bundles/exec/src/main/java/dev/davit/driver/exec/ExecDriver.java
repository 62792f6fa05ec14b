package dev.davit.driver.exec;

import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.driver.Capability;
import dev.davit.api.driver.Driver;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.osgi.service.component.annotations.Component;

/** Runs a command in namespaces and a root of its own, under limits. It never settles for less. */
@Component(service = Driver.class)
public final class ExecDriver extends ShimDriver {
  private static final int SYS_ADMIN_BIT = 21;

  /** Linux 5.12 brought the call that makes a mount read-only with all its submounts. */
  private static final int[] OLDEST_KERNEL = {5, 12};

  @Override
  public String name() {
    return "exec";
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of(Capability.SIGNALS, Capability.EXEC, Capability.MOUNTS, Capability.OWN_ROOT);
  }

  @Override
  Requests configure(PluginContext context) throws PluginException {
    checkMachine(
        LinuxProcess.of(ProcessHandle.current().pid()).orElseThrow().status(),
        System.getProperty("os.version"));
    ExecSettings settings = ExecSettings.of(context.settings());
    Controllers controllers = Controllers.beneath(settings.cgroupParent());
    return launch -> {
      ShimRequest request = ExecRequest.of(launch, settings, context.stateDirectory());
      controllers.limit(request, launch.attemptId(), Limits.of(launch, settings, context.node()));
      return request;
    };
  }

  /** Takes the text of the agent's {@code /proc/PID/status}. */
  static void checkMachine(String status, String kernel) throws PluginException {
    if (!Pattern.compile("\nUid:\t\\d+\t0\t").matcher(status).find()) {
      throw PluginException.fatal(
          "exec isolates tasks, which takes an agent that runs as root. raw_exec needs none");
    }
    Matcher held = Pattern.compile("\nCapEff:\t(\\p{XDigit}+)").matcher(status);
    if (!held.find() || !new BigInteger(held.group(1), 16).testBit(SYS_ADMIN_BIT)) {
      throw PluginException.fatal(
          "exec needs CAP_SYS_ADMIN, which the agent lacks; in a container, make that privileged");
    }
    int[] version =
        Pattern.compile("\\d{1,4}")
            .matcher(kernel)
            .results()
            .mapToInt(number -> Integer.parseInt(number.group()))
            .toArray();
    if (Arrays.compare(version, OLDEST_KERNEL) < 0) {
      throw PluginException.fatal("exec needs Linux 5.12 or later, but this is " + kernel);
    }
  }
}
