package dev.davit.driver.exec;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The operator's {@code plugin "exec"} block.
 *
 * @param systemFolders where in a task's root each host path goes
 * @param pidsLimit zero for none
 */
record ExecSettings(
    DeniedIds deniedIds,
    boolean privatePids,
    boolean privateIpc,
    long allowedCapabilities,
    Map<String, String> systemFolders,
    String cgroupParent,
    long pidsLimit) {
  private static final List<String> SYSTEM_FOLDERS =
      List.of(
          "/bin",
          "/etc",
          "/lib",
          "/lib32",
          "/lib64",
          "/run/resolvconf",
          "/run/systemd/resolve",
          "/sbin",
          "/usr");

  static ExecSettings of(Data settings) throws PluginException {
    List<String> allowed =
        settings.has("allow_caps") ? settings.texts("allow_caps") : LinuxCapabilities.USUAL;
    return new ExecSettings(
        DeniedIds.of(settings),
        isPrivate(settings, "default_pid_mode", true),
        isPrivate(settings, "default_ipc_mode", true),
        LinuxCapabilities.mask("allow_caps", allowed, LinuxCapabilities.known()),
        systemFolders(settings),
        settings.text("cgroup_parent"),
        pidsLimit(settings));
  }

  /** Reads a mode of the settings or of a task's config. */
  static boolean isPrivate(Data block, String key, boolean fallback) throws PluginException {
    return switch (block.text(key)) {
      case "" -> fallback;
      case "private" -> true;
      case "host" -> false;
      default ->
          throw PluginException.fatal(
              "%s must be \"private\" or \"host\", but is \"%s\"".formatted(key, block.text(key)));
    };
  }

  static long pidsLimit(Data block) throws PluginException {
    double limit = block.decimal("pids_limit");
    if (limit < 0 || limit != Math.rint(limit)) {
      throw PluginException.fatal("pids_limit must be a whole number, 0 or more");
    }
    return (long) limit;
  }

  private static Map<String, String> systemFolders(Data settings) throws PluginException {
    Map<String, String> folders = new TreeMap<>(settings.textMap("chroot_env"));
    if (!settings.has("chroot_env")) {
      SYSTEM_FOLDERS.forEach(folder -> folders.put(folder, folder));
    }
    for (Map.Entry<String, String> folder : folders.entrySet()) {
      if (!folder.getKey().startsWith("/") || Programs.tidy(folder.getValue()).equals("/")) {
        throw PluginException.fatal(
            "chroot_env must map absolute paths to paths beneath the root, but has " + folder);
      }
    }
    return folders;
  }
}
