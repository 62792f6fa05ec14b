package dev.davit.http.peer;

import dev.davit.api.extension.Peer;
import dev.davit.api.http.ApiException;
import dev.davit.config.AgentConfig;
import dev.davit.http.server.Router;
import dev.davit.http.server.WebServer;
import dev.davit.lifecycle.LocalNode;
import dev.davit.lifecycle.PeerLink;
import dev.davit.store.KeyFile;
import dev.davit.store.NodeRecord;
import dev.davit.store.Store;
import dev.davit.store.StoreException;
import dev.davit.store.Table;
import dev.davit.tls.SharedKeyTls;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLContext;
import org.eclipse.jetty.util.HostPort;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** This agent's port for the others of its cluster, and its client for theirs. */
public final class Peers implements PeerLink, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Peers.class);
  private static final Duration CONNECT_WITHIN = Duration.ofSeconds(5);

  private final Store store;
  private final LocalNode node;
  private final KeyFile clusterKey;
  private final WebServer server;
  private final String address;
  private final CompletableFuture<Boolean> reached = new CompletableFuture<>();
  private @Nullable HttpClient client;
  private boolean closed;

  /** Takes the port, but answers nothing yet. */
  public Peers(AgentConfig.Rpc config, KeyFile clusterKey, Store store, LocalNode node)
      throws IOException {
    this.clusterKey = clusterKey;
    this.store = store;
    this.node = node;
    InetAddress local =
        InetAddress.ofLiteral(config.address().isEmpty() ? node.address() : config.address());
    server = WebServer.bindForPeers(new InetSocketAddress(local, config.port()));
    String reachable = local.isAnyLocalAddress() ? node.address() : local.getHostAddress();
    HostPort told =
        new HostPort(
            config.advertised().isEmpty()
                ? HostPort.normalizeHost(reachable)
                : config.advertised());
    address = told.getHost() + ":" + told.getPort(server.address().getPort());
  }

  /** Answers the API's routes too. It begins once the store is there, and has checked the key. */
  public void serve(Router api, String region) {
    Store.Subscription watch = store.watch(_ -> reached.complete(true));
    Thread.startVirtualThread(
        () -> {
          try (watch) {
            if (reached.join()) {
              begin(api.withOwn("/peer/", new PeerRoutes(node)), region);
            }
          } catch (IOException | StoreException e) {
            LOG.error("Other agents cannot call this one: {}", e.getMessage());
          }
        });
  }

  private synchronized void begin(Router router, String region) throws IOException {
    if (!closed) {
      server.servePeers(tls(), Introduction.gateOf(node.id()), router, region);
    }
  }

  private SSLContext tls() throws IOException {
    return SharedKeyTls.context(clusterKey.derive("davit peer tls 1"));
  }

  @Override
  public String address() {
    return address;
  }

  @Override
  public Peer peer(String nodeId, String plugin) {
    return new RemotePlugin(this, nodeId, plugin);
  }

  Line lineTo(String nodeId) throws IOException {
    NodeRecord other =
        store
            .state()
            .get(Table.NODES, nodeId)
            .orElseThrow(() -> ApiException.notFound("node", nodeId))
            .value();
    String authority = other.attributes().get(ATTRIBUTE);
    if (authority == null) {
      throw ApiException.unavailable("node \"" + other.name() + "\" has not given its address yet");
    }
    return new Line(client(), nodeId, other.name(), authority);
  }

  private synchronized HttpClient client() throws IOException {
    if (client == null) {
      client =
          HttpClient.newBuilder()
              .version(HttpClient.Version.HTTP_1_1)
              .proxy(HttpClient.Builder.NO_PROXY)
              .sslContext(tls())
              .connectTimeout(CONNECT_WITHIN)
              .executor(Executors.newVirtualThreadPerTaskExecutor())
              .build();
    }
    return client;
  }

  @Override
  public synchronized void close() {
    closed = true;
    reached.complete(false);
    server.close();
    if (client != null) {
      client.shutdownNow();
    }
  }
}
