package dev.davit.hook.network;

import dev.davit.api.Allocation;
import dev.davit.api.AssignedPort;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.job.Port;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.DatagramChannel;
import java.nio.channels.NetworkChannel;
import java.nio.channels.ServerSocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The host's ports that lead into an allocation, for TCP and UDP alike.
 *
 * @param shared the names of those that the job says may be in use
 */
record HostPorts(List<AssignedPort> ports, Set<String> shared, boolean onAllAddresses) {
  static final HostPorts NONE = new HostPorts(List.of(), Set.of(), false);
  private static final List<String> PROTOCOLS = List.of("tcp", "udp");

  static HostPorts of(Allocation allocation, boolean onAllAddresses) {
    Set<String> shared =
        allocation.group().networks().stream()
            .flatMap(network -> network.ports().stream())
            .filter(port -> port.data().flag("ignore_collision"))
            .map(Port::name)
            .collect(Collectors.toSet());
    return new HostPorts(allocation.ports(), shared, onAllAddresses);
  }

  /** In the form of CNI's {@code portMappings} capability. */
  List<Data> mappings() {
    List<Data> mappings = new ArrayList<>();
    for (AssignedPort port : ports) {
      for (String protocol : PROTOCOLS) {
        mappings.add(
            Data.builder()
                .put("hostPort", port.port())
                .put("containerPort", port.to())
                .put("protocol", protocol)
                .put("hostIP", onAllAddresses ? null : port.address())
                .build());
      }
    }
    return mappings;
  }

  /** A mapping would silently take the traffic of a program that listens there. */
  void checkFree() throws IOException, PluginException {
    for (AssignedPort port : ports) {
      if (!shared.contains(port.name())) {
        tryOut(port, "tcp", ServerSocketChannel.open());
        tryOut(port, "udp", DatagramChannel.open());
      }
    }
  }

  private void tryOut(AssignedPort port, String protocol, NetworkChannel socket)
      throws ClosedByInterruptException, PluginException {
    InetAddress address = onAllAddresses ? null : InetAddress.ofLiteral(port.address());
    try (socket) {
      socket.bind(new InetSocketAddress(address, port.port()));
    } catch (ClosedByInterruptException e) {
      throw e;
    } catch (IOException e) {
      throw PluginException.recoverable(
          "cannot map port \"%s\" from %s port %d of %s: %s. Free it, or list it in the agent's reserved_ports"
              .formatted(
                  port.name(),
                  protocol,
                  port.port(),
                  onAllAddresses ? "this machine" : port.address(),
                  e.getMessage()));
    }
  }
}
