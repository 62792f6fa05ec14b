package dev.davit.http.server;

import dev.davit.config.AgentConfig;
import dev.davit.tls.Contexts;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.DetectorConnectionFactory;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** All that HTTPS needs, in one class so that an agent without it loads none of it. */
final class Tls {
  private static final Logger LOG = LoggerFactory.getLogger(Tls.class);

  private final AgentConfig.Tls config;
  private List<Long> stamps;

  private Tls(AgentConfig.Tls config) {
    this.config = config;
    stamps = stamps(config);
  }

  private static List<Long> stamps(AgentConfig.Tls config) {
    return Stream.concat(
            Stream.of(config.certificate(), config.key()), config.authorities().stream())
        .map(file -> file.toFile().lastModified())
        .toList();
  }

  /** A renewal writes one file after another, so files that do not fit may yet come to. */
  private synchronized void reloadIfChanged(SslContextFactory tls) {
    List<Long> present = stamps(config);
    if (present.equals(stamps)) {
      return;
    }
    stamps = present;
    try {
      SSLContext renewed = context(config);
      tls.reload(factory -> factory.setSslContext(renewed));
      LOG.info("The API has taken up its changed TLS files");
    } catch (Exception e) {
      LOG.warn("The API keeps its earlier TLS files: {}", e.getMessage());
    }
  }

  static void secure(ServerConnector connector, HttpConfiguration http, AgentConfig.Tls config)
      throws IOException {
    Tls files = new Tls(config);
    SslContextFactory.Server tls = new SslContextFactory.Server();
    tls.setSslContext(context(config));
    tls.setNeedClientAuth(config.verifiesClients());
    tls.setIncludeProtocols(config.allowsTls12() ? "TLSv1\\.[23]" : "TLSv1\\.3");
    // There is one certificate, and whether it fits the name is for the client to judge.
    http.addCustomizer(new SecureRequestCustomizer(false));
    SslConnectionFactory secure =
        new SslConnectionFactory(tls, connector.getDefaultProtocol()) {
          @Override
          public Connection newConnection(Connector from, EndPoint socket) {
            files.reloadIfChanged(tls);
            return super.newConnection(from, socket);
          }
        };
    connector.addFirstConnectionFactory(
        new DetectorConnectionFactory(secure) {
          @Override
          protected void nextProtocol(Connector from, EndPoint socket, ByteBuffer received) {
            ClientLimit.turnAway(
                socket, HttpStatus.BAD_REQUEST_400, "this agent speaks HTTPS; use https://");
          }
        });
  }

  static void secureForPeers(
      ServerConnector connector, HttpConfiguration http, SSLContext context) {
    SslContextFactory.Server tls = new SslContextFactory.Server();
    tls.setSslContext(context);
    tls.setNeedClientAuth(true);
    tls.setIncludeProtocols("TLSv1\\.3");
    http.addCustomizer(new SecureRequestCustomizer(false));
    connector.addFirstConnectionFactory(
        new SslConnectionFactory(tls, connector.getDefaultProtocol()));
  }

  private static SSLContext context(AgentConfig.Tls config) throws IOException {
    return Contexts.forServer(
        config.certificate(), config.key(), config.authorities().stream().toList());
  }
}
