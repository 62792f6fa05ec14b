package dev.davit.tls;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.security.KeyPairGenerator;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLServerSocket;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.Test;

class SharedKeyTlsTest {
  private static final byte[] SECRET = {1, 2, 3};
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private volatile X509Certificate shownByServer;

  /** Trusts any server, so that only the server's judgement counts. */
  private final AnyAddress credulous =
      new AnyAddress() {
        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type) {
          shownByServer = chain[0];
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type) {}
      };

  private static boolean isLetIn(SSLContext client) throws IOException {
    try (SSLServerSocket server =
        (SSLServerSocket)
            SharedKeyTls.context(SECRET)
                .getServerSocketFactory()
                .createServerSocket(0, 1, LOOPBACK)) {
      server.setNeedClientAuth(true);
      CompletableFuture<Boolean> accepted = CompletableFuture.supplyAsync(() -> accepts(server));
      try (Socket socket =
          client.getSocketFactory().createSocket(LOOPBACK, server.getLocalPort())) {
        socket.getInputStream().read();
      } catch (IOException _) {
        // The server says how it went.
      }
      return accepted.join();
    }
  }

  private static boolean accepts(SSLServerSocket server) {
    try (SSLSocket socket = (SSLSocket) server.accept()) {
      socket.startHandshake();
      return true;
    } catch (IOException _) {
      return false;
    }
  }

  @Test
  void letsInThoseWithTheSecretAlone() throws Exception {
    assertThat(isLetIn(SharedKeyTls.context(SECRET))).isTrue();
    assertThat(isLetIn(SharedKeyTls.context(new byte[] {4}))).isFalse();
    assertThat(isLetIn(Contexts.of(new KeyManager[0], credulous))).isFalse();
  }

  @Test
  void aCopiedCertificateIsOfNoUse() throws Exception {
    isLetIn(Contexts.of(new KeyManager[0], credulous));
    var ownKey = KeyPairGenerator.getInstance("Ed25519").generateKeyPair().getPrivate();

    assertThat(isLetIn(Contexts.of(Contexts.showing(List.of(shownByServer), ownKey), credulous)))
        .isFalse();
  }
}
