package dev.davit.http.server;

import dev.davit.config.AgentConfig;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLContext;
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

  private final String title;
  private final Server jetty;
  private final HttpConfiguration http = new HttpConfiguration();
  private final ServerConnector connector;
  private final InetAddress address;
  private final ExecutorService calls =
      Executors.newThreadPerTaskExecutor(Thread.ofVirtual().name("http-call").factory());

  private WebServer(String title, InetAddress address, int port, int maxConnectionsPerClient) {
    this.title = title;
    this.address = address;
    QueuedThreadPool threads = new QueuedThreadPool(MAX_THREADS, 2);
    threads.setName("http");
    threads.setReservedThreads(0);
    threads.setDaemon(true);
    jetty = new Server(threads);
    jetty.setErrorHandler(Dispatcher::refuseMalformed);

    http.setSendServerVersion(false);
    http.setSendDateHeader(false);
    // An id may hold any character. The router reads the path as sent, and never as a file's.
    http.setUriCompliance(UriCompliance.UNSAFE);
    HttpConnectionFactory protocol = new HttpConnectionFactory(http);
    if (maxConnectionsPerClient > 0) {
      protocol.addEventListener(new ClientLimit(maxConnectionsPerClient));
    }
    connector = new ServerConnector(jetty, 0, 1, protocol);
    connector.setHost(address.getHostAddress());
    connector.setPort(port);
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
    WebServer server =
        new WebServer("The API", address, config.port(), config.maxConnectionsPerClient());
    if (!config.mayLeaveLoopback() && !address.isLoopbackAddress()) {
      throw new IOException("only a loopback address may go without tokens and TLS");
    }
    if (config.tls().isPresent()) {
      Tls.secure(server.connector, server.http, config.tls().get());
    }
    return server.open("bind_addr or ports.http");
  }

  /** As {@link #bind}, for the other agents of a cluster. It serves by {@link #servePeers}. */
  public static WebServer bindForPeers(InetSocketAddress address) throws IOException {
    WebServer server =
        new WebServer("The port for other agents", address.getAddress(), address.getPort(), 0);
    // Longer than a peer keeps an unused connection, so that it never reuses one that is closing.
    server.connector.setIdleTimeout(2 * IDLE_MILLIS);
    return server.open("addresses.rpc or ports.rpc");
  }

  private WebServer open(String settings) throws IOException {
    try {
      connector.open();
      return this;
    } catch (IOException e) {
      throw new IOException(
          "cannot listen on %s:%d (%s); change %s"
              .formatted(
                  HostPort.normalizeHost(address.getHostAddress()),
                  connector.getPort(),
                  Objects.requireNonNullElse(e.getCause(), e).getMessage(),
                  settings),
          e);
    }
  }

  public InetSocketAddress address() {
    return new InetSocketAddress(address, connector.getLocalPort());
  }

  public String scheme() {
    return connector.getProtocols().size() > 1 ? "https" : "http";
  }

  /** Lets in only those whom the context trusts. Passes nothing on, so no call goes in circles. */
  public void servePeers(SSLContext tls, Gate gate, Router router, String region)
      throws IOException {
    Tls.secureForPeers(connector, http, tls);
    serve(gate, router, Forwarder.NONE, region);
  }

  public void serve(Gate gate, Router router, Forwarder forwarder, String region)
      throws IOException {
    jetty.setHandler(new Dispatcher(gate, router, forwarder, region, calls));
    try {
      jetty.start();
    } catch (Exception e) {
      throw new IOException("cannot start the HTTP API: " + e, e);
    }
    LOG.info(
        "{} is at {}://{}:{}",
        title,
        scheme(),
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
