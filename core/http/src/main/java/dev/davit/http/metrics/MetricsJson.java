package dev.davit.http.metrics;

import dev.davit.http.wire.Shape;
import dev.davit.monitor.Metrics;
import dev.davit.monitor.Timings;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Nomad's shape, with sums since the agent started where Nomad has those of one interval. */
final class MetricsJson {
  /** How Go prints a time. */
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss '+0000 UTC'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private MetricsJson() {}

  static Shape of(Metrics metrics, Instant now) {
    List<Shape> gauges = new ArrayList<>();
    List<Shape> counters = new ArrayList<>();
    List<Shape> samples = new ArrayList<>();
    for (Metrics.Family<Double> family : metrics.numbers()) {
      family
          .series()
          .forEach(
              (labels, value) -> {
                if (family.type() == Metrics.Type.GAUGE) {
                  gauges.add(series(family, labels).and("Value", value));
                } else {
                  counters.add(
                      series(family, labels).and("Count", value.longValue()).and("Sum", value));
                }
              });
    }
    for (Metrics.Family<Timings.Summary> family : metrics.histograms()) {
      family
          .series()
          .forEach(
              (labels, summary) ->
                  samples.add(
                      series(family, labels)
                          .and("Count", summary.count())
                          .and("Sum", summary.sum())
                          .and("Min", summary.min())
                          .and("Max", summary.max())
                          .and("Mean", summary.sum() / Math.max(summary.count(), 1))));
    }
    return Shape.of("Timestamp", TIME.format(now))
        .and("Gauges", gauges)
        .and("Points", List.of())
        .and("Counters", counters)
        .and("Samples", samples);
  }

  private static Shape series(Metrics.Family<?> family, List<String> labels) {
    Shape named = new Shape();
    for (int i = 0; i < labels.size(); i += 2) {
      named.put(labels.get(i), labels.get(i + 1));
    }
    return Shape.of("Name", family.name()).and("Labels", named);
  }
}
