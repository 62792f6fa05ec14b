package dev.davit.driver.exec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.PluginException;
import dev.davit.api.driver.LogTarget;
import java.util.List;

/** What a shim reads on its standard input. It holds secrets, so it is never shown or stored. */
final class ShimRequest {
  private final StringBuilder entries = new StringBuilder("version=1\0");

  void add(String key, String value) throws PluginException {
    refuseNul("the task's " + key, value);
    entries.append(key).append('=').append(value).append('\0');
  }

  void addAll(String key, List<String> values) throws PluginException {
    for (String value : values) {
      add(key, value);
    }
  }

  void addVariable(String name, String value) throws PluginException {
    refuseNul("the variable " + name, value);
    add("env", name + "=" + value);
  }

  void logTo(LogTarget target) throws PluginException {
    add("log_folder", target.folder());
    add("log_prefix", target.prefix());
    add("log_files", Integer.toString(target.maxFiles()));
    add("log_bytes", Long.toString(target.maxFileBytes()));
  }

  byte[] encode() {
    return (entries + "end=\0").getBytes(UTF_8);
  }

  static void refuseNul(String what, String value) throws PluginException {
    if (value.indexOf('\0') >= 0) {
      throw PluginException.fatal(what + " holds a NUL character, which no program can be given");
    }
  }
}
