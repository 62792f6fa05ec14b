package dev.davit.hook.network;

import dev.davit.api.HostNetwork;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A {@code host_network} block.
 *
 * @param device empty for any interface
 */
record HostRange(String name, Optional<Subnet> subnet, String device, Set<Integer> reservedPorts) {
  private static final Pattern PORTS =
      Pattern.compile("\\s*(\\d{1,5})(?:\\s*-\\s*(\\d{1,5}))?\\s*");
  private static final int LAST_PORT = 65_535;

  static HostRange of(String name, Data block) throws PluginException {
    String where = "host_network \"" + name + "\"";
    String cidr = block.text("cidr");
    if (cidr.isEmpty() && block.text("interface").isEmpty()) {
      throw PluginException.fatal(where + " needs a cidr or an interface");
    }
    return new HostRange(
        name,
        cidr.isEmpty() ? Optional.empty() : Optional.of(Subnet.parse("the cidr of " + where, cidr)),
        block.text("interface"),
        ports(block.text("reserved_ports"), where));
  }

  private static Set<Integer> ports(String text, String where) throws PluginException {
    Set<Integer> ports = new TreeSet<>();
    for (String item : text.isBlank() ? new String[0] : text.split(",", -1)) {
      Matcher range = PORTS.matcher(item);
      int first = range.matches() ? Integer.parseInt(range.group(1)) : 0;
      int last = first > 0 && range.group(2) != null ? Integer.parseInt(range.group(2)) : first;
      if (first < 1 || first > last || last > LAST_PORT) {
        throw PluginException.fatal(
            "the reserved_ports of %s must be like \"22,8500-8600\", but hold \"%s\""
                .formatted(where, item));
      }
      IntStream.rangeClosed(first, last).forEach(ports::add);
    }
    return ports;
  }

  /** With an IPv4 address, if both kinds match. */
  Optional<HostNetwork> find() throws IOException {
    List<HostNetwork> found = new ArrayList<>();
    for (NetworkInterface each : Collections.list(NetworkInterface.getNetworkInterfaces())) {
      if (device.isEmpty() || device.equals(each.getName())) {
        each.inetAddresses()
            .filter(this::admits)
            .map(address -> address.getHostAddress().replaceFirst("%.*", ""))
            .map(address -> HostNetwork.of(name, each.getName(), address, reservedPorts))
            .forEach(found::add);
      }
    }
    return found.stream()
        .min(
            Comparator.comparing((HostNetwork network) -> network.address().contains(":"))
                .thenComparing(HostNetwork::address));
  }

  private boolean admits(InetAddress address) {
    return !(address instanceof Inet6Address && address.isLinkLocalAddress())
        && subnet.map(range -> range.contains(address)).orElse(true);
  }
}
