package dev.davit.http.metrics;

import dev.davit.monitor.Metrics;
import dev.davit.monitor.Timings;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Version 0.0.4 of Prometheus's text format. */
final class PrometheusText {
  static final String TYPE = "text/plain; version=0.0.4; charset=utf-8";

  private final StringBuilder text = new StringBuilder();

  private PrometheusText() {}

  static String of(Metrics metrics) {
    PrometheusText out = new PrometheusText();
    for (Metrics.Family<Double> family : metrics.numbers()) {
      out.head(family);
      family.series().forEach((labels, value) -> out.line(family.name(), labels, value));
    }
    for (Metrics.Family<Timings.Summary> family : metrics.histograms()) {
      out.head(family);
      family.series().forEach((labels, summary) -> out.histogram(family.name(), labels, summary));
    }
    return out.text.toString();
  }

  private void head(Metrics.Family<?> family) {
    text.append("# HELP " + family.name() + " " + family.help() + "\n");
    text.append(
        "# TYPE " + family.name() + " " + family.type().name().toLowerCase(Locale.ROOT) + "\n");
  }

  private void histogram(String name, List<String> labels, Timings.Summary summary) {
    for (int i = 0; i < Timings.BOUNDS.size(); i++) {
      bucket(name, labels, number(Timings.BOUNDS.get(i)), summary.within().get(i));
    }
    bucket(name, labels, "+Inf", summary.count());
    line(name + "_sum", labels, summary.sum());
    line(name + "_count", labels, (double) summary.count());
  }

  private void bucket(String name, List<String> labels, String bound, long count) {
    line(
        name + "_bucket",
        Stream.concat(labels.stream(), Stream.of("le", bound)).toList(),
        (double) count);
  }

  private void line(String name, List<String> labels, double value) {
    text.append(name);
    for (int i = 0; i < labels.size(); i += 2) {
      String escaped =
          labels.get(i + 1).replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
      text.append(i == 0 ? '{' : ',')
          .append(labels.get(i))
          .append("=\"")
          .append(escaped)
          .append('"');
    }
    text.append(labels.isEmpty() ? " " : "} ").append(number(value)).append('\n');
  }

  private static String number(double value) {
    return value == (double) (long) value ? Long.toString((long) value) : Double.toString(value);
  }
}
