package dev.davit.driver.exec;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The ids that the operator lets no task run as, in inclusive ranges such as {@code 10-15}. */
record DeniedIds(List<String> uids, List<String> gids) {
  private static final Pattern RANGE = Pattern.compile("(\\d{1,10})(?:\\s*-\\s*(\\d{1,10}))?");

  static DeniedIds of(Data settings) throws PluginException {
    return new DeniedIds(
        ranges(settings, "denied_host_uids"), ranges(settings, "denied_host_gids"));
  }

  private static List<String> ranges(Data settings, String key) throws PluginException {
    if (settings.text(key).isBlank()) {
      return List.of();
    }
    List<String> ranges = new ArrayList<>();
    for (String part : settings.text(key).split(",", -1)) {
      Matcher range = RANGE.matcher(part.strip());
      if (!range.matches()) {
        throw PluginException.fatal(
            "the setting %s should be ids and ranges such as \"0,10-15\", but has \"%s\""
                .formatted(key, part));
      }
      long first = Long.parseLong(range.group(1));
      long last = range.group(2) == null ? first : Long.parseLong(range.group(2));
      if (first > last) {
        throw PluginException.fatal(
            "the setting %s has the backward range \"%s\"".formatted(key, part));
      }
      ranges.add(first + "-" + last);
    }
    return List.copyOf(ranges);
  }
}
