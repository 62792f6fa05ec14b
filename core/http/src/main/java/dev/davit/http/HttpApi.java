package dev.davit.http;

import dev.davit.api.http.RouteProvider;
import dev.davit.config.AgentConfig;
import dev.davit.config.Halt;
import dev.davit.http.routes.Backend;
import dev.davit.http.server.Router;
import dev.davit.jobspec.CatalogSource;
import dev.davit.lifecycle.LocalNode;
import dev.davit.lifecycle.PeerLink;
import dev.davit.monitor.MetricSource;
import dev.davit.scheduler.Scheduler;
import dev.davit.store.Store;
import java.io.IOException;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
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

  private final List<MetricSource> metrics = new CopyOnWriteArrayList<>();
  private final Halt halt;
  private @Nullable Api api;
  private Optional<ServiceRegistration<PeerLink>> link = Optional.empty();

  @Activate
  public HttpApi(
      @Reference AgentConfig config,
      @Reference Halt halt,
      @Reference Store store,
      @Reference Scheduler scheduler,
      @Reference CatalogSource catalogs,
      @Reference LocalNode node) {

    this.halt = halt;
    if (config.http().isEmpty()) {
      return;
    }
    try {
      api =
          new Api(
              config,
              address -> new Backend(config, address, store, scheduler, catalogs, node, metrics),
              router,
              InstantSource.system());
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

  @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
  void addMetrics(MetricSource source) {
    metrics.add(source);
  }

  void removeMetrics(MetricSource source) {
    metrics.remove(source);
  }

  /** Comes after the providers that are there already have been added. */
  @Activate
  void serve(BundleContext bundle) {
    try {
      if (api != null) {
        api.serve();
        link = api.peers().map(peers -> bundle.registerService(PeerLink.class, peers, null));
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
    link.ifPresent(ServiceRegistration::unregister);
    if (api != null) {
      api.close();
    }
  }
}
