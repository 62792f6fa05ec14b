package dev.davit.http;

import dev.davit.config.AgentConfig;
import dev.davit.http.access.AdminToken;
import dev.davit.http.access.Tokens;
import dev.davit.http.peer.Forwarding;
import dev.davit.http.peer.Peers;
import dev.davit.http.routes.Backend;
import dev.davit.http.routes.Routes;
import dev.davit.http.server.Forwarder;
import dev.davit.http.server.Gate;
import dev.davit.http.server.Identity;
import dev.davit.http.server.Router;
import dev.davit.http.server.WebServer;
import dev.davit.lifecycle.PeerLink;
import dev.davit.store.KeyFile;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.Function;

/** The server with this bundle's routes behind it. */
final class Api implements AutoCloseable {
  private final WebServer server;
  private final Routes routes;
  private final Gate gate;
  private final Router router;
  private final String region;
  private final Optional<Peers> peers;
  private final Forwarder forwarder;

  /** Takes the port, and puts its routes before any other's, but answers nothing yet. */
  Api(
      AgentConfig config,
      Function<InetSocketAddress, Backend> backendAt,
      Router router,
      InstantSource clock)
      throws IOException {
    AgentConfig.Http http = config.http().orElseThrow();
    Function<String, Optional<Identity>> owner =
        http.wantsToken() ? AdminToken.holder(config.dataDir()) : _ -> Optional.empty();
    this.router = router;
    region = config.region();
    server = WebServer.bind(http);
    Backend backend = backendAt.apply(server.address());
    try {
      peers = peersOf(backend, http);
    } catch (IOException e) {
      server.close();
      throw e;
    }
    forwarder = new Forwarding(backend.store(), backend.node(), peers);
    Tokens tokens = new Tokens(backend.store(), clock);
    gate =
        http.wantsToken()
            ? Gate.forTokens(secret -> owner.apply(secret).or(() -> tokens.holderOf(secret)))
            : Gate.forLocalCallers(server.scheme());
    routes = new Routes(backend, tokens, router);
    router.add(routes);
  }

  private static Optional<Peers> peersOf(Backend backend, AgentConfig.Http http)
      throws IOException {
    if (http.rpc().isEmpty()) {
      return Optional.empty();
    }
    KeyFile key = KeyFile.ofCluster(backend.config().dataDir());
    return Optional.of(new Peers(http.rpc().get(), key, backend.store(), backend.node()));
  }

  /** Empty if the agent is alone. */
  Optional<? extends PeerLink> peers() {
    return peers;
  }

  InetSocketAddress address() {
    return server.address();
  }

  void serve() throws IOException {
    peers.ifPresent(others -> others.serve(router, region));
    server.serve(gate, router, forwarder, region);
  }

  @Override
  public void close() {
    server.close();
    peers.ifPresent(Peers::close);
    routes.close();
  }
}
