package dev.davit.http.server;

import dev.davit.config.AgentConfig;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.DetectorConnectionFactory;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/** All that HTTPS needs, in one class so that an agent without it loads none of it. */
final class Tls {
  /** The key store exists only in memory. */
  private static final char[] NO_PASSWORD = {};

  private Tls() {}

  static void secure(ServerConnector connector, HttpConfiguration http, AgentConfig.Tls config)
      throws IOException {
    SslContextFactory.Server tls = new SslContextFactory.Server();
    tls.setSslContext(context(config));
    tls.setNeedClientAuth(config.verifiesClients());
    tls.setIncludeProtocols(config.allowsTls12() ? "TLSv1\\.[23]" : "TLSv1\\.3");
    // There is one certificate, and whether it fits the name is for the client to judge.
    http.addCustomizer(new SecureRequestCustomizer(false));
    SslConnectionFactory secure = new SslConnectionFactory(tls, connector.getDefaultProtocol());
    connector.addFirstConnectionFactory(
        new DetectorConnectionFactory(secure) {
          @Override
          protected void nextProtocol(Connector from, EndPoint socket, ByteBuffer received) {
            ClientLimit.turnAway(
                socket, HttpStatus.BAD_REQUEST_400, "this agent speaks HTTPS; use https://");
          }
        });
  }

  private static SSLContext context(AgentConfig.Tls config) throws IOException {
    List<Certificate> chain = Pem.certificates(config.certificate());
    try {
      KeyStore own = emptyStore();
      own.setKeyEntry(
          "agent",
          Pem.key(config.key(), chain.getFirst().getPublicKey()),
          NO_PASSWORD,
          chain.toArray(Certificate[]::new));
      KeyManagerFactory keys = KeyManagerFactory.getInstance("SunX509");
      keys.init(own, NO_PASSWORD);

      KeyStore authorities = emptyStore();
      if (config.authorities().isPresent()) {
        for (Certificate authority : Pem.certificates(config.authorities().get())) {
          authorities.setCertificateEntry("authority " + authorities.size(), authority);
        }
      }
      TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
      trust.init(authorities);

      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
      return context;
    } catch (GeneralSecurityException e) {
      throw new IOException("cannot use " + config.certificate() + ": " + e.getMessage(), e);
    }
  }

  private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    return store;
  }
}
