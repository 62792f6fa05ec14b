package dev.davit.http;

import dev.davit.api.http.RouteProvider;
import dev.davit.config.AgentConfig;
import dev.davit.config.Halt;
import dev.davit.http.routes.Routes;
import dev.davit.http.server.AdminToken;
import dev.davit.http.server.Gate;
import dev.davit.http.server.Router;
import dev.davit.http.server.WebServer;
import dev.davit.jobspec.CatalogSource;
import dev.davit.lifecycle.LocalNode;
import dev.davit.scheduler.Scheduler;
import dev.davit.store.Store;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Serves the API once the node has recovered, if the configuration asks for it. */
@Component(service = {})
public final class HttpApi {
  private final Router router = new Router();
  private final String region;
  private final Halt halt;
  private @Nullable WebServer server;
  private @Nullable Routes routes;
  private @Nullable Gate gate;

  @Activate
  public HttpApi(
      @Reference AgentConfig config,
      @Reference Halt halt,
      @Reference Store store,
      @Reference Scheduler scheduler,
      @Reference CatalogSource catalogs,
      @Reference LocalNode node) {
    this.region = config.region();
    this.halt = halt;
    if (config.http().isEmpty()) {
      return;
    }
    try {
      AgentConfig.Http http = config.http().get();
      server = WebServer.bind(http);
      gate =
          http.wantsToken()
              ? Gate.forTokens(AdminToken.holder(config.dataDir()))
              : Gate.forLocalCallers(server.scheme());
      routes = new Routes(config.region(), server.address(), store, scheduler, catalogs, node);
      router.add(routes);
    } catch (IOException e) {
      fail(e);
    }
  }

  @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
  void addProvider(RouteProvider provider) {
    router.add(provider);
  }

  void removeProvider(RouteProvider provider) {
    router.remove(provider);
  }

  /** Comes after the providers that are there already have been added. */
  @Activate
  void serve() {
    try {
      if (server != null && gate != null) {
        server.serve(gate, router, region);
      }
    } catch (IOException e) {
      fail(e);
    }
  }

  private void fail(IOException cause) {
    close();
    halt.because(String.valueOf(cause.getMessage()));
  }

  @Deactivate
  void close() {
    if (server != null) {
      server.close();
    }
    if (routes != null) {
      routes.close();
    }
  }
}
