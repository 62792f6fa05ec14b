package dev.davit.testing;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Joins namespaces as if they were machines in one rack, with no way out. */
public final class NetworkSwitch implements AutoCloseable {
  /** What each member calls its link to the switch. */
  public static final String INTERFACE = "eth0";

  /** Of the range that is reserved for documentation. */
  private static final String SUBNET = "192.0.2.";

  private final NetworkNamespace own;
  private final List<NetworkNamespace> members = new ArrayList<>();

  private NetworkSwitch(NetworkNamespace own) {
    this.own = own;
  }

  public static NetworkSwitch create() throws IOException, InterruptedException {
    NetworkNamespace own = NetworkNamespace.create();
    own.run("ip", "link", "add", "switch", "up", "type", "bridge");
    return new NetworkSwitch(own);
  }

  /** Gives the member's address: 192.0.2.1 for the first, and so on. */
  public String join(NetworkNamespace member) throws IOException, InterruptedException {
    members.add(member);
    String port = portOf(member);
    String file = member.file().toString();
    String address = SUBNET + members.size();
    own.run("ip", "link", "add", port, "type", "veth", "peer", "name", INTERFACE, "netns", file);
    own.run("ip", "link", "set", port, "master", "switch", "up");
    member.run("ip", "address", "add", address + "/24", "dev", INTERFACE);
    member.run("ip", "link", "set", INTERFACE, "up");
    return address;
  }

  /** Its packets are lost, both ways, though its link stays up. The test still reaches it. */
  public void cut(NetworkNamespace member) throws IOException, InterruptedException {
    own.run("ip", "link", "set", portOf(member), "nomaster");
  }

  public void heal(NetworkNamespace member) throws IOException, InterruptedException {
    own.run("ip", "link", "set", portOf(member), "master", "switch");
    // Or they would go on believing, for a while, that the other side has no address.
    for (NetworkNamespace each : members) {
      each.run("ip", "neighbour", "flush", "dev", INTERFACE);
    }
  }

  private String portOf(NetworkNamespace member) {
    return "port" + members.indexOf(member);
  }

  /** Leaves its members open. */
  @Override
  public void close() {
    own.close();
  }
}
