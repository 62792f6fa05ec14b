package dev.davit.config;

import java.util.Map;
import java.util.Optional;

/** The service through which the launcher passes on the settings that it has read again. */
public interface PluginSettings {
  /**
   * Gives every plugin these settings, or else leaves them all as they were.
   *
   * @param plugins as in {@link AgentConfig#plugins}
   * @return why nothing has changed, in words for the operator
   */
  Optional<String> replace(Map<String, Map<String, Object>> plugins);
}
