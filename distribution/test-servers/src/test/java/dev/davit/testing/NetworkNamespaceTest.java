package dev.davit.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class NetworkNamespaceTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  @Test
  void onlyRelaysLeadInAndOut() throws Exception {
    Path file;
    try (NetworkNamespace network = NetworkNamespace.create();
        ServerSocket server = new ServerSocket(0, 1, LOOPBACK)) {
      file = network.file();
      int port = server.getLocalPort();
      assertThatThrownBy(() -> network.connect("127.0.0.1", port))
          .isInstanceOf(ConnectException.class);

      network.admit(port);
      try (Socket client = new Socket(LOOPBACK, network.reach("127.0.0.1", port));
          Socket served = server.accept()) {
        client.getOutputStream().write(7);
        client.shutdownOutput();
        assertThat(served.getInputStream().readAllBytes()).containsExactly(7);
        served.getOutputStream().write(8);
        assertThat(client.getInputStream().read()).isEqualTo(8);
      }
    }
    assertThat(Files.exists(file)).isFalse();
  }

  @Test
  void aSwitchJoinsNamespacesUntilALinkIsCut() throws Exception {
    try (NetworkSwitch rack = NetworkSwitch.create();
        NetworkNamespace one = NetworkNamespace.create();
        NetworkNamespace other = NetworkNamespace.create()) {
      rack.join(one);
      String address = rack.join(other);
      one.run("busybox", "ping", "-c1", "-W30", address);

      rack.cut(other);
      assertThatThrownBy(() -> one.run("busybox", "ping", "-c1", "-W1", address))
          .hasMessageContaining("100% packet loss");

      rack.heal(other);
      one.run("busybox", "ping", "-c1", "-W30", address);
    }
  }
}
