package dev.davit.launcher.config;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Who started this process, and with what environment. */
public record Host(int uid, Map<String, String> environment) {
  private static final List<String> INHERITED =
      List.of("PATH", "HOME", "LANG", "LC_*", "TZ", "USER", "LOGNAME", "SHELL", "TERM", "TMPDIR");

  public static Host current() {
    Map<String, String> environment = new HashMap<>(System.getenv());
    // bin/davit replaces LC_ALL for Java's sake.
    String usersLocale = System.getProperty("davit.userLcAll");
    if (usersLocale != null) {
      environment.compute("LC_ALL", (_, _) -> usersLocale.isEmpty() ? null : usersLocale);
    }
    try {
      int uid = (Integer) Files.getAttribute(Path.of("/proc/self"), "unix:uid");
      return new Host(uid, Map.copyOf(environment));
    } catch (IOException e) {
      throw new UncheckedIOException("Davit needs Linux, with /proc mounted", e);
    }
  }

  /** Where an agent keeps its data if neither a flag nor its configuration says. */
  public Path defaultDataDir() {
    if (!variable("DAVIT_DATA_DIR").isEmpty()) {
      return Path.of(variable("DAVIT_DATA_DIR"));
    }
    if (uid == 0) {
      return Path.of("/var/lib/davit");
    }
    if (variable("XDG_STATE_HOME").startsWith("/")) {
      return Path.of(variable("XDG_STATE_HOME"), "davit");
    }
    String home = variable("HOME").isEmpty() ? System.getProperty("user.home") : variable("HOME");
    return Path.of(home, ".local/state/davit");
  }

  public Path temporaryFolder() {
    return Path.of(variable("TMPDIR").isEmpty() ? "/tmp" : variable("TMPDIR")).toAbsolutePath();
  }

  /** Empty if it is not set. */
  public String variable(String name) {
    return environment.getOrDefault(name, "");
  }

  /** An allow-list, so that no credential of the agent's reaches a task by oversight. */
  Map<String, String> inheritedByTasks(Map<String, String> options) {
    List<String> allowed = new ArrayList<>(INHERITED);
    allowed.addAll(Readers.commaSeparated(options.getOrDefault("env.allowlist", "")));
    List<String> denied =
        Readers.commaSeparated(
            options.getOrDefault("env.denylist", options.getOrDefault("env.blacklist", "")));
    Map<String, String> inherited = new TreeMap<>(environment);
    inherited.keySet().removeIf(name -> !matches(allowed, name) || matches(denied, name));
    return inherited;
  }

  private static boolean matches(List<String> patterns, String name) {
    return patterns.stream()
        .anyMatch(
            pattern ->
                pattern.endsWith("*")
                    ? name.startsWith(pattern.substring(0, pattern.length() - 1))
                    : name.equals(pattern));
  }
}
