package dev.davit.api;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * An address of a node's that a job's port may ask for by name. A {@linkplain View plain value}.
 */
public final class HostNetwork extends View {
  /** Every node has this one. Unless a plugin offers it, it is the node's own address. */
  public static final String DEFAULT = "default";

  public HostNetwork(Data data) {
    super(data);
  }

  public static HostNetwork of(
      String name, String interfaceName, String address, Set<Integer> reservedPorts) {
    return new HostNetwork(
        Data.builder()
            .put("name", name)
            .put("interface", interfaceName)
            .put("address", address)
            .put("reserved_ports", new TreeSet<>(reservedPorts))
            .build());
  }

  public String name() {
    return data().text("name");
  }

  public String interfaceName() {
    return data().text("interface");
  }

  public String address() {
    return data().text("address");
  }

  /** Those that no task gets on this network, in order. */
  public List<Integer> reservedPorts() {
    return data().list("reserved_ports", Long.class).stream().map(Long::intValue).toList();
  }
}
