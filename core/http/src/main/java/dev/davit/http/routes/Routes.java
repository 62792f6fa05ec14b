package dev.davit.http.routes;

import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.jobspec.CatalogSource;
import dev.davit.lifecycle.LocalNode;
import dev.davit.scheduler.Scheduler;
import dev.davit.store.Store;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.stream.Stream;

/** Every route of the API, and the few resources behind them. */
public final class Routes implements RouteProvider, AutoCloseable {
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
            .toList();
  }

  @Override
  public List<Route> routes() {
    return all;
  }

  @Override
  public void close() {
    queries.close();
    reader.close();
  }
}
