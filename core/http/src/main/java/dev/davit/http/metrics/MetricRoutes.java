package dev.davit.http.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.http.Reply;
import dev.davit.api.http.Request;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.config.AgentConfig;
import dev.davit.lifecycle.LocalNode;
import dev.davit.monitor.MetricSource;
import dev.davit.monitor.Metrics;
import dev.davit.store.Store;
import dev.davit.store.StoreException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Gathers the metrics when they are asked for. */
public record MetricRoutes(
    AgentConfig config, Store store, LocalNode node, Iterable<MetricSource> sources)
    implements RouteProvider {
  private static final Logger LOG = LoggerFactory.getLogger(MetricRoutes.class);

  @Override
  public List<Route> routes() {
    return List.of(
        Route.get("/v1/metrics", Role.READ, "Show this agent's metrics", this::scrape)
            .taking("format"));
  }

  private Reply scrape(Request call) throws InterruptedException {
    return switch (call.text("format", "json")) {
      case "prometheus" ->
          Reply.bytes(PrometheusText.TYPE, PrometheusText.of(gather(call)).getBytes(UTF_8));
      case "json" -> Reply.json(MetricsJson.of(gather(call), Instant.now()));
      default -> throw call.invalid("format", "prometheus or json");
    };
  }

  private Metrics gather(Request call) throws InterruptedException {
    Metrics metrics = new Metrics(call.caller()::mayUse);
    List<MetricSource> all =
        new ArrayList<>(
            List.of(new ProcessMetrics(), new NodeMetrics(config.dataDir(), store, node.id())));
    sources.forEach(all::add);
    int failed = 0;
    for (MetricSource source : all) {
      try {
        source.report(metrics);
      } catch (RuntimeException failure) {
        // The others are most wanted when something is wrong.
        failed++;
        LOG.atLevel(failure instanceof StoreException ? Level.DEBUG : Level.WARN)
            .log("Some metrics are missing: {}", failure.toString());
      }
    }
    metrics.gauge(
        "davit_scrape_failed_sources",
        "Parts of the agent whose metrics are missing from this scrape.",
        failed);
    return metrics;
  }
}
