package dev.davit.driver.exec;

import dev.davit.api.data.Data;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The operator's {@code plugin "raw_exec"} block.
 *
 * @param refusal why no new task may start
 * @param deniedUids inclusive ranges, each as {@code FIRST-LAST}
 */
record RawExecSettings(
    Optional<String> refusal,
    List<String> deniedUids,
    List<String> deniedGids,
    List<String> deniedVariables) {
  private static final Pattern RANGE = Pattern.compile("(\\d{1,10})(?:\\s*-\\s*(\\d{1,10}))?");
  private static final String DISABLED =
      """
      raw_exec runs tasks without isolation, so it is off by default. \
      To turn it on, add this to the agent's configuration:

      plugin "raw_exec" {
        config {
          enabled = true
        }
      }""";

  static RawExecSettings of(Data settings, Map<String, String> nodeOptions) {
    String olderSwitch = nodeOptions.getOrDefault("driver.raw_exec.enable", "");
    if (!settings.flag("enabled") && !Set.of("1", "true").contains(olderSwitch)) {
      return refusing(DISABLED);
    }
    try {
      return new RawExecSettings(
          Optional.empty(),
          ranges(settings, "denied_host_uids"),
          ranges(settings, "denied_host_gids"),
          settings.texts("denied_envvars"));
    } catch (IllegalArgumentException mistake) {
      // Failing to start would also cut off the tasks that already run.
      return refusing("plugin \"raw_exec\": " + mistake.getMessage());
    }
  }

  private static RawExecSettings refusing(String reason) {
    return new RawExecSettings(Optional.of(reason), List.of(), List.of(), List.of());
  }

  private static List<String> ranges(Data settings, String key) {
    if (settings.text(key).isBlank()) {
      return List.of();
    }
    List<String> ranges = new ArrayList<>();
    for (String part : settings.text(key).split(",", -1)) {
      Matcher range = RANGE.matcher(part.strip());
      if (!range.matches()) {
        throw new IllegalArgumentException(
            key + " should be ids and ranges such as \"0,10-15\", but has \"" + part + "\"");
      }
      long first = Long.parseLong(range.group(1));
      long last = range.group(2) == null ? first : Long.parseLong(range.group(2));
      if (first > last) {
        throw new IllegalArgumentException(key + " has the backward range \"" + part + "\"");
      }
      ranges.add(first + "-" + last);
    }
    return List.copyOf(ranges);
  }
}
