package dev.davit.hook.network;

import dev.davit.api.data.Data;
import dev.davit.api.driver.GroupNetwork;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a chain of CNI plugins has answered. */
record CniResult(Data data) {
  /** Those inside the namespace, without their prefix lengths. */
  List<String> addresses() {
    Stream<String> current =
        data.blocks("ips").stream().filter(this::isInside).map(ip -> ip.text("address"));
    // The form of the specification's versions before 0.3.
    Stream<String> early = Stream.of("ip4", "ip6").map(key -> data.block(key).text("ip"));
    return Stream.concat(current, early)
        .map(address -> address.replaceFirst("/.*", ""))
        .filter(
            address -> !address.isEmpty() && !address.startsWith("127.") && !address.equals("::1"))
        .toList();
  }

  private boolean isInside(Data ip) {
    return interfaceOf(ip).map(device -> !device.text("sandbox").isEmpty()).orElse(true);
  }

  private Optional<Data> interfaceOf(Data ip) {
    List<Data> interfaces = data.blocks("interfaces");
    long index = ip.has("interface") ? ip.number("interface") : -1;
    return index >= 0 && index < interfaces.size()
        ? Optional.of(interfaces.get((int) index))
        : Optional.empty();
  }

  GroupNetwork addTo(GroupNetwork network) {
    Optional<String> ipv6 = addresses().stream().filter(ip -> ip.contains(":")).findFirst();
    Optional<String> main =
        addresses().stream().filter(ip -> !ip.contains(":")).findFirst().or(() -> ipv6);
    if (main.isEmpty()) {
      return network;
    }
    String device =
        data.blocks("ips").stream()
            .filter(ip -> ip.text("address").startsWith(main.get() + "/"))
            .findFirst()
            .flatMap(this::interfaceOf)
            .map(found -> found.text("name"))
            .orElse(Programs.INTERFACE);
    GroupNetwork addressed = network.withAddress(main.get()).withInterfaceName(device);
    return ipv6.map(addressed::withAddressIpv6).orElse(addressed);
  }

  Resolver dns() {
    Data dns = data.block("dns");
    return new Resolver(dns.texts("nameservers"), dns.texts("search"), dns.texts("options"));
  }
}
