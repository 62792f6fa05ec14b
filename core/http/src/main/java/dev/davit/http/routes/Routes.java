package dev.davit.http.routes;

import dev.davit.http.server.ApiException;
import dev.davit.http.server.Call;
import dev.davit.http.server.Route;
import dev.davit.jobspec.CatalogSource;
import dev.davit.lifecycle.LocalNode;
import dev.davit.scheduler.Scheduler;
import dev.davit.store.Store;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.stream.Stream;

/** Every route of the API, and the few resources behind them. */
public final class Routes implements AutoCloseable {
  private final String region;
  private final Queries queries;
  private final JobReader reader;
  private final List<Route> all;

  public Routes(
      String region,
      InetSocketAddress address,
      Store store,
      Scheduler scheduler,
      CatalogSource catalogs,
      LocalNode node) {
    this.region = region;
    queries = new Queries(store);
    reader = new JobReader(region, catalogs);
    all =
        Stream.of(
                new JobWrites(reader, scheduler, store).routes(),
                new JobReads(queries).routes(),
                new AllocationReads(queries).routes(),
                new NodeReads(queries, store, node, region, address).routes(),
                new TaskRoutes(node).routes(),
                new LogRoutes(node).routes())
            .flatMap(List::stream)
            .map(this::scoped)
            .toList();
  }

  public List<Route> all() {
    return all;
  }

  /** Clients put their region and namespace on every call. One node is never stale. */
  private Route scoped(Route route) {
    return route
        .taking("region", "namespace", "stale")
        .handledBy(call -> route.handler().handle(inRegion(call)));
  }

  private Call inRegion(Call call) {
    String asked = call.text("region", region);
    if (!asked.equals(region)) {
      throw ApiException.badRequest(Scope.otherRegion(asked, region));
    }
    return call;
  }

  @Override
  public void close() {
    queries.close();
    reader.close();
  }
}
