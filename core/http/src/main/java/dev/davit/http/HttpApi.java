package dev.davit.http;

import dev.davit.config.AgentConfig;
import dev.davit.config.Halt;
import dev.davit.http.routes.Routes;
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

/** Serves the API once the node has recovered, if the configuration asks for it. */
@Component(service = {})
public final class HttpApi {
  private @Nullable WebServer server;
  private @Nullable Routes routes;

  @Activate
  public HttpApi(
      @Reference AgentConfig config,
      @Reference Halt halt,
      @Reference Store store,
      @Reference Scheduler scheduler,
      @Reference CatalogSource catalogs,
      @Reference LocalNode node) {
    if (config.http().isEmpty()) {
      return;
    }
    try {
      server = WebServer.bind(config.http().get(), config.dataDir());
      routes = new Routes(config.region(), server.address(), store, scheduler, catalogs, node);
      server.serve(routes.all());
    } catch (IOException e) {
      close();
      halt.because(String.valueOf(e.getMessage()));
    }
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
