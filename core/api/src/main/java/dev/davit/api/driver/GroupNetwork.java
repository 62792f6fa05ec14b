package dev.davit.api.driver;

import dev.davit.api.data.Data;
import dev.davit.api.data.SharedKey;
import dev.davit.api.data.View;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The network that an allocation's tasks share, as a hook has set it up. Each part is optional, and
 * where one is absent a task has the host's. A driver must use every part that it can, or refuse. A
 * {@linkplain View plain value}.
 */
public final class GroupNetwork extends View {
  public static final SharedKey<GroupNetwork> KEY = SharedKey.of("network", GroupNetwork::new);
  public static final GroupNetwork HOST = new GroupNetwork(Data.EMPTY);

  public GroupNetwork(Data data) {
    super(data);
  }

  public GroupNetwork withNamespace(Path file) {
    return new GroupNetwork(data().with("namespace", file.toString()));
  }

  public GroupNetwork withContainer(String id) {
    return new GroupNetwork(data().with("container", id));
  }

  public GroupNetwork withResolvConf(Path file) {
    return new GroupNetwork(data().with("resolv_conf", file.toString()));
  }

  public GroupNetwork withHosts(Path file) {
    return new GroupNetwork(data().with("hosts", file.toString()));
  }

  public GroupNetwork withHostname(String name) {
    return new GroupNetwork(data().with("hostname", name));
  }

  public GroupNetwork withAddress(String address) {
    return new GroupNetwork(data().with("address", address));
  }

  public GroupNetwork withAddressIpv6(String address) {
    return new GroupNetwork(data().with("address_ipv6", address));
  }

  public GroupNetwork withInterfaceName(String name) {
    return new GroupNetwork(data().with("interface", name));
  }

  /** The allocation's own address inside the namespace: IPv4, if it has both kinds. */
  public Optional<String> address() {
    return part("address");
  }

  public Optional<String> addressIpv6() {
    return part("address_ipv6");
  }

  /** The interface that has the {@link #address}. */
  public Optional<String> interfaceName() {
    return part("interface");
  }

  /** The network namespace, as a file for {@code setns}. */
  public Optional<Path> namespace() {
    return part("namespace").map(Path::of);
  }

  /** The container that holds the namespace, for an engine that can join one only by that name. */
  public Optional<String> container() {
    return part("container");
  }

  /** What tasks see as the machine's name. A {@link #container} has it already. */
  public Optional<String> hostname() {
    return part("hostname");
  }

  /** What tasks see as {@code /etc/resolv.conf}. It must lie where no task can write. */
  public Optional<Path> resolvConf() {
    return part("resolv_conf").map(Path::of);
  }

  /** What tasks see as {@code /etc/hosts}. It must lie where no task can write. */
  public Optional<Path> hosts() {
    return part("hosts").map(Path::of);
  }

  private Optional<String> part(String key) {
    return Optional.of(data().text(key)).filter(value -> !value.isEmpty());
  }
}
