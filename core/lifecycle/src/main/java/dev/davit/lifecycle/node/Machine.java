package dev.davit.lifecycle.node;

import dev.davit.api.Signal;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Facts about this machine, as Linux gives them. */
final class Machine {
  private Machine() {}

  static String bootId() throws IOException {
    return Files.readString(Path.of("/proc/sys/kernel/random/boot_id")).strip();
  }

  static String hostname() {
    return read("/proc/sys/kernel/hostname").strip();
  }

  static int cores() {
    return Runtime.getRuntime().availableProcessors();
  }

  /** Some virtual and Arm machines do not say; they count as 1 GHz. */
  static long mhzPerCore() {
    return number(read("/sys/devices/system/cpu/cpu0/cpufreq/cpuinfo_max_freq"), "(\\d+)")
        .map(khz -> khz / 1000)
        .or(() -> number(read("/proc/cpuinfo"), "(?m)^cpu MHz\\s*: (\\d+)"))
        .orElse(1000L);
  }

  static long memoryMb() {
    return number(read("/proc/meminfo"), "MemTotal:\\s*(\\d+)").orElse(0L) / 1024;
  }

  /** Under Nomad's names, so that constraints keep their meaning. */
  static Map<String, String> attributes() {
    Map<String, String> attributes = new TreeMap<>();
    String arch = System.getProperty("os.arch");
    String release = read("/etc/os-release");
    attributes.put("kernel.name", "linux");
    attributes.put("kernel.version", System.getProperty("os.version"));
    attributes.put("kernel.arch", arch.equals("amd64") ? "x86_64" : arch);
    attributes.put("cpu.arch", arch.equals("aarch64") ? "arm64" : arch);
    attributes.put("cpu.numcores", Integer.toString(cores()));
    attributes.put("cpu.reservablecores", Integer.toString(cores()));
    attributes.put("cpu.frequency", Long.toString(mhzPerCore()));
    attributes.put("unique.hostname", hostname());
    boolean v2 = Files.exists(Path.of("/sys/fs/cgroup/cgroup.controllers"));
    attributes.put("os.cgroups.version", v2 ? "2" : "1");
    attributes.put(
        "os.signals", String.join(",", Signal.all().stream().map(Signal::name).toList()));
    find(read("/proc/cpuinfo"), "(?m)^model name\\s*: (.+)")
        .ifPresent(model -> attributes.put("cpu.modelname", model));
    find(release, "(?m)^ID=\"?([^\"\n]+)").ifPresent(name -> attributes.put("os.name", name));
    find(release, "(?m)^VERSION_ID=\"?([^\"\n]+)")
        .ifPresent(version -> attributes.put("os.version", version));
    return attributes;
  }

  /** The address of the named interface; unnamed, of the default route's, or else loopback. */
  static String address(String interfaceName) throws IOException {
    if (!interfaceName.isEmpty()) {
      return addressOf(interfaceName)
          .orElseThrow(
              () ->
                  new IOException(
                      "network_interface \"" + interfaceName + "\" is missing or has no address"));
    }
    Optional<String> routed = find(read("/proc/net/route"), "(?m)^(\\S+)\\s+00000000\\s");
    return (routed.isPresent() ? addressOf(routed.get()) : routed).orElse("127.0.0.1");
  }

  private static Optional<String> addressOf(String name) throws IOException {
    return Stream.ofNullable(NetworkInterface.getByName(name))
        .flatMap(NetworkInterface::inetAddresses)
        .filter(address -> address instanceof Inet4Address || !address.isLinkLocalAddress())
        .min(Comparator.comparing((InetAddress address) -> !(address instanceof Inet4Address)))
        .map(address -> address.getHostAddress().replaceFirst("%.*", ""));
  }

  private static Optional<Long> number(String text, String pattern) {
    return find(text, pattern).map(Long::parseLong);
  }

  private static Optional<String> find(String text, String pattern) {
    Matcher matcher = Pattern.compile(pattern).matcher(text);
    return matcher.find() ? Optional.of(matcher.group(1)) : Optional.empty();
  }

  private static String read(String file) {
    try {
      return Files.readString(Path.of(file));
    } catch (IOException _) {
      return "";
    }
  }
}
