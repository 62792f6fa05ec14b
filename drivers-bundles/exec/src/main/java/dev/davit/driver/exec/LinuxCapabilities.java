package dev.davit.driver.exec;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import java.util.List;
import java.util.Locale;

/** Linux's capabilities by name, as masks with the kernel's bit for each. */
final class LinuxCapabilities {
  /** What an operator allows by saying nothing. */
  static final List<String> USUAL =
      names(
          "audit_write chown dac_override fowner fsetid kill mknod net_bind_service setfcap setgid"
              + " setpcap setuid sys_chroot");

  private static final List<String> BY_BIT =
      names(
          "chown dac_override dac_read_search fowner fsetid kill setgid setuid setpcap"
              + " linux_immutable net_bind_service net_broadcast net_admin net_raw ipc_lock"
              + " ipc_owner sys_module sys_rawio sys_chroot sys_ptrace sys_pacct sys_admin sys_boot"
              + " sys_nice sys_resource sys_time sys_tty_config mknod lease audit_write"
              + " audit_control setfcap mac_override mac_admin syslog wake_alarm block_suspend"
              + " audit_read perfmon bpf checkpoint_restore");

  private LinuxCapabilities() {}

  static long known() {
    return (1L << BY_BIT.size()) - 1;
  }

  /** None but those that the task adds. Naming one in {@code cap_add} outweighs dropping it. */
  static long granted(Data config, long allowed) throws PluginException {
    long named = mask("cap_add", config.texts("cap_add"), 0);
    if ((named & ~allowed) != 0) {
      String first = BY_BIT.get(Long.numberOfTrailingZeros(named & ~allowed));
      throw PluginException.fatal(
          "cap_add asks for %s, which is not in allow_caps of the agent's plugin \"exec\""
              .formatted(first));
    }
    long added = mask("cap_add", config.texts("cap_add"), allowed);
    return named | (added & ~mask("cap_drop", config.texts("cap_drop"), allowed));
  }

  /** Reads names in any case, with or without {@code CAP_}; "all" stands for the given mask. */
  static long mask(String key, List<String> names, long all) throws PluginException {
    long mask = 0;
    for (String written : names) {
      String name = written.strip().toLowerCase(Locale.ROOT).replaceFirst("^cap_", "");
      if (name.equals("all")) {
        mask |= all;
      } else if (BY_BIT.contains(name)) {
        mask |= 1L << BY_BIT.indexOf(name);
      } else {
        throw PluginException.fatal(
            "%s has \"%s\", which is no capability".formatted(key, written));
      }
    }
    return mask;
  }

  private static List<String> names(String text) {
    return List.of(text.split(" ", -1));
  }
}
