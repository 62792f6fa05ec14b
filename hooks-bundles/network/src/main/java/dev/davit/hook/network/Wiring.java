package dev.davit.hook.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.job.Network;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * How to connect one allocation's namespace.
 *
 * @param plugins what each CNI plugin is given, in the order in which they run
 * @param arguments their {@code CNI_ARGS}
 * @param bridge present in bridge mode
 */
record Wiring(List<Data> plugins, String arguments, HostPorts ports, Optional<Bridge> bridge) {
  /**
   * @param formerAddress asked for again, since the group's services are registered with it
   */
  static Wiring of(Wish wish, Settings settings, Optional<String> formerAddress)
      throws IOException, PluginException {
    String mode = wish.mode();
    Map<String, String> arguments = wish.cniArguments();
    Optional<Bridge> bridge = Optional.empty();
    Data network = Data.EMPTY;
    if (mode.equals(Network.BRIDGE)) {
      bridge = Optional.of(new Bridge(settings, settings.bridgeSubnets()));
      network = bridge.get().network();
      formerAddress.ifPresent(address -> arguments.putIfAbsent("IP", address));
      arguments.putIfAbsent("MAC", hardwareAddress(wish.allocation().id()));
    } else if (mode.startsWith(Network.CNI)) {
      network =
          CniFiles.read(settings.configFolder()).network(mode.substring(Network.CNI.length()));
    } else if (!mode.equals(Network.HOST) && !mode.equals(Network.NONE)) {
      throw PluginException.fatal(
          "there is no network mode \"" + mode + "\"; write host, bridge, none or cni/NAME");
    }
    boolean mapped = network.blocks("plugins").stream().anyMatch(Wiring::mapsPorts);
    HostPorts ports =
        mapped ? HostPorts.of(wish.allocation(), settings.mapsAllAddresses()) : HostPorts.NONE;
    return new Wiring(
        inputs(network, ports),
        arguments.entrySet().stream()
            .map(argument -> argument.getKey() + "=" + argument.getValue())
            .collect(Collectors.joining(";")),
        ports,
        bridge);
  }

  /** The same each time, or neighbours would send to a lost namespace's for up to a minute. */
  private static String hardwareAddress(String allocationId) {
    long bits = UUID.nameUUIDFromBytes(allocationId.getBytes(UTF_8)).getLeastSignificantBits();
    return "02:"
        + HexFormat.ofDelimiter(":").formatHex(ByteBuffer.allocate(8).putLong(bits).array(), 3, 8);
  }

  private static List<Data> inputs(Data network, HostPorts ports) {
    return network.blocks("plugins").stream()
        .map(
            plugin ->
                mapsPorts(plugin)
                    ? plugin.with(
                        "runtimeConfig",
                        plugin.block("runtimeConfig").with("portMappings", ports.mappings()))
                    : plugin)
        .map(plugin -> plugin.with("name", network.get("name")))
        .map(plugin -> plugin.with("cniVersion", network.get("cniVersion")))
        .toList();
  }

  private static boolean mapsPorts(Data plugin) {
    return plugin.block("capabilities").flag("portMappings");
  }
}
