package dev.davit.hook.services;

import dev.davit.api.AssignedPort;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.driver.GroupNetwork;
import dev.davit.api.driver.TaskAddress;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * Turns an {@code address_mode} and a port label into an address and a port.
 *
 * @param task empty for a group's services
 * @param own what the task's driver says of it
 */
record Addresses(
    List<AssignedPort> ports, String task, GroupNetwork network, Optional<TaskAddress> own) {
  /** Either part may be missing: the address empty, the port zero. */
  record Target(String address, int port) {}

  private static final int HIGHEST_PORT = 65_535;

  Target ofService(Data service) throws PluginException {
    String label = service.text("port");
    String address = service.text("address");
    return address.isEmpty()
        ? resolve(service.text("address_mode"), label)
        : new Target(address.replaceAll("^\\[(.*)]$", "$1"), onHost(label).port());
  }

  /** Unlike a service, a check goes through the host unless it says otherwise. */
  Target ofCheck(Data service, Data check) throws PluginException {
    String label = check.text("port").isEmpty() ? service.text("port") : check.text("port");
    String mode = check.text("address_mode");
    Target target =
        mode.isEmpty()
            ? ofService(service.with("port", label).with("address_mode", "host"))
            : resolve(mode, label);
    if (target.port() == 0) {
      throw PluginException.fatal("it needs a port");
    }
    return target.address().isEmpty() ? new Target("127.0.0.1", target.port()) : target;
  }

  private Target resolve(String mode, String label) throws PluginException {
    return switch (mode) {
      case "host" -> onHost(label);
      case "driver" -> ofDriver(label);
      case "alloc" -> inNetwork(mode, network.address(), label);
      case "alloc_ipv6" -> inNetwork(mode, network.addressIpv6(), label);
      default ->
          own.filter(TaskAddress::isAdvertised).isPresent() ? ofDriver(label) : onHost(label);
    };
  }

  private Target onHost(String label) throws PluginException {
    Optional<AssignedPort> port = assigned(label);
    return port.isPresent()
        ? new Target(port.get().address(), port.get().port())
        : new Target("", number(label));
  }

  private Target ofDriver(String label) throws PluginException {
    if (own.isEmpty()) {
      // In a group's network, that is where the driver has put the task.
      return inNetwork("driver", network.address(), label);
    }
    OptionalInt mapped = own.get().port(label);
    return new Target(own.get().ip(), mapped.isPresent() ? mapped.getAsInt() : inside(label));
  }

  private Target inNetwork(String mode, Optional<String> address, String label)
      throws PluginException {
    if (address.isEmpty()) {
      throw PluginException.fatal(
          "address_mode = \"%s\" needs a network that gives such an address, as mode = \"bridge\" does. On the host's network, use \"host\""
              .formatted(mode));
    }
    return new Target(address.get(), inside(label));
  }

  private int inside(String label) throws PluginException {
    Optional<AssignedPort> port = assigned(label);
    return port.isPresent() ? port.get().to() : number(label);
  }

  /** The task's own port comes before the group's. */
  private Optional<AssignedPort> assigned(String label) {
    return Stream.of(task, "")
        .flatMap(owner -> ports.stream().filter(port -> port.task().orElse("").equals(owner)))
        .filter(port -> port.name().equals(label))
        .findFirst();
  }

  private static int number(String label) throws PluginException {
    if (label.isEmpty()) {
      return 0;
    }
    int port = label.matches("\\d{1,5}") ? Integer.parseInt(label) : 0;
    if (port < 1 || port > HIGHEST_PORT) {
      throw PluginException.fatal("there is no port named \"" + label + "\"");
    }
    return port;
  }
}
