package dev.davit.hook.artifact;

import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.channels.SocketChannel;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Predicate;

/** The one way from a name to a connection, so that what is checked is what is connected to. */
record Addresses(Predicate<InetAddress> refused) {
  private static final int CONNECT_MILLIS = 30_000;

  static Addresses guarded(boolean allowLinkLocal) {
    return new Addresses(address -> !allowLinkLocal && isLinkLocal(address));
  }

  /** Also in the IPv6 forms that carry an IPv4 address, and as Amazon's IPv6 services. */
  private static boolean isLinkLocal(InetAddress address) {
    if (!(address instanceof Inet6Address)) {
      return address.isLinkLocalAddress();
    }
    String hex = HexFormat.of().formatHex(address.getAddress());
    return address.isLinkLocalAddress()
        || hex.matches("(0{24}|0{20}ffff|0064ff9b0{16})a9fe.*|2002a9fe.*|fd000ec20{16}.*");
  }

  /** One refused address refuses the host. */
  List<InetAddress> check(String host, List<InetAddress> answers) throws Refusal {
    for (InetAddress address : answers) {
      if (refused.test(address)) {
        throw Refusal.invalid(
            "%s is at the link-local address %s, which needs the node's setting allow_link_local"
                .formatted(host, address.getHostAddress()));
      }
    }
    return answers;
  }

  List<InetAddress> resolve(String host) throws IOException {
    try {
      return check(host, List.of(InetAddress.getAllByName(host)));
    } catch (UnknownHostException e) {
      throw new IOException("cannot find the host " + host, e);
    }
  }

  /** For a host that a proxy will look up, and that the node itself may not know. */
  void checkIfKnown(String host) throws Refusal {
    try {
      check(host, List.of(InetAddress.getAllByName(host)));
    } catch (UnknownHostException _) {
      // What the proxy reaches is for its own rules to decide.
    }
  }

  /** The socket is a channel's, so an interrupt closes it on any kind of thread. */
  Socket connect(String host, int port, int idleMillis) throws IOException {
    String reason = "";
    for (InetAddress address : resolve(host)) {
      Socket socket = SocketChannel.open().socket();
      try {
        socket.connect(new InetSocketAddress(address, port), CONNECT_MILLIS);
        socket.setSoTimeout(idleMillis);
        socket.setTcpNoDelay(true);
        return socket;
      } catch (IOException | UnsupportedOperationException | IllegalArgumentException e) {
        socket.close();
        reason = Refusal.describe(e);
      }
    }
    throw new IOException("cannot connect to " + host + " port " + port + ": " + reason);
  }
}
