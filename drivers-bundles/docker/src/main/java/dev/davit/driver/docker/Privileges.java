package dev.davit.driver.docker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.data.Data;
import dev.davit.wire.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a container may do to the host, within what the operator allows. */
record Privileges(Data config, Settings settings) {
  private static final String ALL = "ALL";
  private static final String CONSENT = "allow_privileged = true";

  /**
   * Those that Docker gives, but for NET_RAW, with which a task could forge its neighbours' ARP.
   */
  private static final List<String> USUAL =
      List.of(
          ("AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE SETFCAP SETGID"
                  + " SETPCAP SETUID SYS_CHROOT")
              .split(" ", -1));

  private static final Map<String, String> NAMESPACES =
      Map.of(
          "pid_mode", "PidMode",
          "ipc_mode", "IpcMode",
          "uts_mode", "UTSMode",
          "userns_mode", "UsernsMode",
          "cgroupns", "CgroupnsMode");

  void apply(Data.Builder host) {
    if (config.flag("privileged") && !settings.allowsPrivileged()) {
      throw Settings.refusal("privileged", CONSENT);
    }
    NAMESPACES.forEach(
        (key, field) -> {
          String mode = config.text(key);
          if (!Set.of("", "private", "none", "shareable").contains(mode)
              && !settings.allowsPrivileged()) {
            throw Settings.refusal(key + " \"" + mode + "\"", CONSENT);
          }
          host.put(field, mode.isEmpty() ? null : mode);
        });
    host.put("Privileged", config.flag("privileged"))
        .put("Runtime", runtime())
        .put("Sysctls", config.get("sysctl"))
        .put(
            "SecurityOpt",
            config.texts("security_opt").stream().map(Privileges::securityOption).toList());
    capabilities(host);
  }

  /** Takes it that {@link #apply} refuses what is not allowed. */
  boolean mayMount() {
    Set<String> added = names(config.texts("cap_add"));
    return config.flag("privileged") || added.contains(ALL) || added.contains("SYS_ADMIN");
  }

  private void capabilities(Data.Builder host) {
    Data written = settings.written();
    Set<String> allowed = names(written.has("allow_caps") ? written.texts("allow_caps") : USUAL);
    Predicate<String> isAllowed = name -> allowed.contains(ALL) || allowed.contains(name);
    Set<String> added = names(config.texts("cap_add"));
    Set<String> dropped = names(config.texts("cap_drop"));
    for (String name : added) {
      if (!isAllowed.test(name)) {
        String shown = "\"" + name.toLowerCase(Locale.ROOT) + "\"";
        throw Settings.refusal("cap_add " + shown, shown + " in allow_caps");
      }
    }
    if (added.contains(ALL)) {
      host.put("CapAdd", List.of(ALL)).put("CapDrop", dropped);
      return;
    }
    Stream.concat(USUAL.stream(), Stream.of("NET_RAW"))
        .filter(isAllowed)
        .filter(name -> !dropped.contains(ALL) && !dropped.contains(name))
        .forEach(added::add);
    host.put("CapAdd", added).put("CapDrop", List.of(ALL));
  }

  private static Set<String> names(List<String> written) {
    return written.stream()
        .map(name -> name.strip().toUpperCase(Locale.ROOT).replaceFirst("^CAP_", ""))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private @Nullable String runtime() {
    String runtime = config.text("runtime");
    Data written = settings.written();
    List<String> allowed =
        written.has("allow_runtimes") ? written.texts("allow_runtimes") : List.of("runc", "nvidia");
    if (!runtime.isEmpty() && !allowed.contains(runtime)) {
      throw Settings.refusal("runtime \"" + runtime + "\"", "its name in allow_runtimes");
    }
    return runtime.isEmpty() ? null : runtime;
  }

  /** The engine wants a seccomp profile itself, where its command line takes a file's name. */
  private static String securityOption(String option) {
    if (!option.matches("seccomp[=:]/.*")) {
      return option;
    }
    Path file = Path.of(option.substring("seccomp=".length()));
    try (InputStream in =
        Files.isRegularFile(file) ? Files.newInputStream(file) : InputStream.nullInputStream()) {
      Data profile =
          Json.readObject(in.readNBytes(1 << 20))
              .filter(found -> found.has("defaultAction"))
              .orElseThrow(() -> new IOException("no profile"));
      return "seccomp=" + new String(Json.write(profile), UTF_8);
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "security_opt names " + file + ", which is no seccomp profile that can be read", e);
    }
  }
}
