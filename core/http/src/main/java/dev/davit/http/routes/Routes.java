package dev.davit.http.routes;

import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.http.access.SignInRoutes;
import dev.davit.http.access.TokenRoutes;
import dev.davit.http.access.Tokens;
import dev.davit.http.events.EventRoutes;
import dev.davit.http.local.ExecRoutes;
import dev.davit.http.local.FileRoutes;
import dev.davit.http.local.HostRoutes;
import dev.davit.http.local.LogRoutes;
import dev.davit.http.local.TaskRoutes;
import dev.davit.http.metrics.MetricRoutes;
import dev.davit.http.server.Router;
import dev.davit.lifecycle.LocalNode;
import dev.davit.scheduler.Scheduler;
import java.util.List;

/** The routes of this bundle, and the few resources behind them. */
public final class Routes implements RouteProvider, AutoCloseable {
  private final Queries queries;
  private final JobReader reader;
  private final EventRoutes events;
  private final List<RouteProvider> parts;

  public Routes(Backend backend, Tokens tokens, Router router) {
    Scheduler scheduler = backend.scheduler();
    LocalNode node = backend.node();
    Receipts receipts = new Receipts(backend.store());
    queries = new Queries(backend.store());
    reader = new JobReader(backend.config(), backend.catalogs());
    events = new EventRoutes(backend.store(), router);
    parts =
        List.of(
            new JobSubmissions(reader, scheduler, receipts),
            new JobWrites(scheduler, receipts),
            new JobReads(queries),
            new AllocationRoutes(queries, scheduler, receipts),
            new EvaluationRoutes(queries),
            new DeploymentRoutes(queries, scheduler, receipts),
            new NamespaceRoutes(queries, scheduler),
            new NodePoolRoutes(queries, scheduler),
            new NodeReads(queries, backend),
            new NodeWrites(scheduler),
            new SearchRoutes(backend.store()),
            new AgentRoutes(backend, router),
            new HealthRoutes(backend),
            new MetricRoutes(backend.config(), backend.store(), node, backend.metrics()),
            new TokenRoutes(tokens, backend.http().wantsToken()),
            new SignInRoutes(tokens, backend.http().wantsToken()),
            events,
            new TaskRoutes(node),
            new LogRoutes(node),
            new FileRoutes(node),
            new ExecRoutes(node, backend.http().allowsExec()),
            new HostRoutes(
                backend.config().dataDir(),
                () -> backend.record().map(it -> it.capacity().cpuMhz()).orElse(0L)));
  }

  @Override
  public List<Route> routes() {
    return parts.stream().flatMap(part -> part.routes().stream()).toList();
  }

  @Override
  public void close() {
    queries.close();
    reader.close();
    events.close();
  }
}
