package dev.davit.hook.csi;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import java.time.Duration;
import java.util.List;

/**
 * The {@code plugin "csi"} block.
 *
 * @param retryInterval the first pause after a failure
 */
record Settings(
    List<Endpoint> external, Duration callTimeout, Duration probeInterval, Duration retryInterval) {
  private static final int LONGEST_PAUSE = 60;

  static Settings of(Data settings) throws PluginException {
    try {
      Data blocks = settings.block("external");
      return new Settings(
          blocks.keys().stream().map(id -> Endpoint.external(id, blocks.block(id))).toList(),
          duration(settings, "call_timeout", Duration.ofMinutes(2)),
          duration(settings, "probe_interval", Duration.ofSeconds(5)),
          duration(settings, "retry_interval", Duration.ofSeconds(1)));
    } catch (IllegalArgumentException mistake) {
      throw PluginException.fatal(String.valueOf(mistake.getMessage()));
    }
  }

  private static Duration duration(Data settings, String key, Duration usual) {
    Duration given = settings.duration(key);
    return given.isPositive() ? given : usual;
  }

  /** Doubles with each failure before it, up to a limit. */
  Duration pauseAfter(int failures) {
    return retryInterval.multipliedBy(Math.min(1L << Math.min(failures, 6), LONGEST_PAUSE));
  }
}
