package dev.davit.driver.exec;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The operator's {@code plugin "raw_exec"} block. */
record RawExecSettings(DeniedIds deniedIds, List<String> deniedVariables) {
  private static final String DISABLED =
      """
      raw_exec runs tasks without isolation, so it is off by default. \
      To turn it on, add this to the agent's configuration:
      plugin "raw_exec" {
        config {
          enabled = true
        }
      }""";

  static RawExecSettings of(Data settings, Map<String, String> nodeOptions) throws PluginException {
    String olderSwitch = nodeOptions.getOrDefault("driver.raw_exec.enable", "");
    if (!settings.flag("enabled") && !Set.of("1", "true").contains(olderSwitch)) {
      throw PluginException.fatal(DISABLED);
    }
    return new RawExecSettings(DeniedIds.of(settings), settings.texts("denied_envvars"));
  }
}
