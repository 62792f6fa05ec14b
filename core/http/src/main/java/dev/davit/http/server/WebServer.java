package dev.davit.http.server;

import dev.davit.config.AgentConfig;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.HostPort;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Jetty, with one thread that watches the sockets and a virtual thread for each call. */
public final class WebServer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(WebServer.class);
  private static final int MAX_THREADS = 8;
  private static final int BACKLOG = 1024;
  private static final long IDLE_MILLIS = 30_000;

  private final Server jetty;
  private final ServerConnector connector;
  private final InetAddress address;
  private final String scheme;
  private final ExecutorService calls =
      Executors.newThreadPerTaskExecutor(Thread.ofVirtual().name("http-call").factory());

  private WebServer(AgentConfig.Http config, InetAddress address) throws IOException {
    this.address = address;
    scheme = config.tls().isPresent() ? "https" : "http";
    QueuedThreadPool threads = new QueuedThreadPool(MAX_THREADS, 2);
    threads.setName("http");
    threads.setReservedThreads(0);
    threads.setDaemon(true);
    jetty = new Server(threads);
    jetty.setErrorHandler(Dispatcher::refuseMalformed);

    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    http.setSendDateHeader(false);
    // An id may hold any character. The router reads the path as sent, and never as a file's.
    http.setUriCompliance(UriCompliance.UNSAFE);
    HttpConnectionFactory protocol = new HttpConnectionFactory(http);
    if (config.maxConnectionsPerClient() > 0) {
      protocol.addEventListener(new ClientLimit(config.maxConnectionsPerClient()));
    }
    connector = new ServerConnector(jetty, 0, 1, protocol);
    if (config.tls().isPresent()) {
      Tls.secure(connector, http, config.tls().get());
    }
    connector.setHost(address.getHostAddress());
    connector.setPort(config.port());
    connector.setAcceptQueueSize(BACKLOG);
    connector.setAcceptedTcpNoDelay(true);
    connector.setIdleTimeout(IDLE_MILLIS);
    jetty.addConnector(connector);
  }

  /**
   * Takes the port, but answers nothing yet.
   *
   * @throws IOException with one line for the operator
   */
  public static WebServer bind(AgentConfig.Http config) throws IOException {
    InetAddress address = InetAddress.ofLiteral(config.address());
    WebServer server = new WebServer(config, address);
    try {
      if (!config.mayLeaveLoopback() && !address.isLoopbackAddress()) {
        throw new IOException("only a loopback address may go without tokens and TLS");
      }
      server.connector.open();
      return server;
    } catch (IOException e) {
      throw new IOException(
          "cannot listen on %s:%d (%s); change bind_addr or ports.http"
              .formatted(
                  HostPort.normalizeHost(config.address()),
                  config.port(),
                  Objects.requireNonNullElse(e.getCause(), e).getMessage()),
          e);
    }
  }

  public InetSocketAddress address() {
    return new InetSocketAddress(address, connector.getLocalPort());
  }

  public String scheme() {
    return scheme;
  }

  public void serve(Gate gate, Router router, String region) throws IOException {
    jetty.setHandler(new Dispatcher(gate, router, region, calls));
    try {
      jetty.start();
    } catch (Exception e) {
      throw new IOException("cannot start the HTTP API: " + e, e);
    }
    LOG.info(
        "The API is at {}://{}:{}",
        scheme,
        HostPort.normalizeHost(address.getHostAddress()),
        connector.getLocalPort());
  }

  @Override
  public void close() {
    try {
      jetty.stop();
    } catch (Exception e) {
      LOG.warn("The HTTP API did not stop cleanly", e);
    }
    connector.close();
    calls.shutdownNow();
  }
}
