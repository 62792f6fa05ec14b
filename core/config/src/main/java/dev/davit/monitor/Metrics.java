package dev.davit.monitor;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** What one scrape finds. Labels are given as name, value, name, value. For one thread. */
public final class Metrics {
  /** The label by which a token that is limited to namespaces is held to them. */
  public static final String NAMESPACE = "namespace";

  /** Prometheus's types. */
  public enum Type {
    GAUGE,
    COUNTER,
    HISTOGRAM
  }

  /** The series of one name, by their labels. */
  public record Family<T>(String name, Type type, String help, Map<List<String>, T> series) {}

  private final Predicate<String> namespaces;
  private final Map<String, Family<Double>> numbers = new TreeMap<>();
  private final Map<String, Family<Timings.Summary>> histograms = new TreeMap<>();

  /** Takes the series of these namespaces, and those of none. */
  public Metrics(Predicate<String> namespaces) {
    this.namespaces = namespaces;
  }

  /** Adds to the series, if it has a value already. */
  public void gauge(String name, String help, double value, String... labels) {
    add(name, Type.GAUGE, help, value, List.of(labels));
  }

  /** Adds to the series, if it has a value already. The name ends in {@code _total}. */
  public void counter(String name, String help, double value, String... labels) {
    add(name, Type.COUNTER, help, value, List.of(labels));
  }

  /**
   * Gives {@code STEM_duration_seconds} and {@code STEM_errors_total}.
   *
   * @param what is timed, in the plural
   */
  public void timings(String stem, String what, Timings timings, String... labels) {
    Timings.Summary summary = timings.summary();
    histograms
        .computeIfAbsent(
            stem + "_duration_seconds",
            name ->
                new Family<>(
                    name, Type.HISTOGRAM, what + ": how long they took.", new LinkedHashMap<>()))
        .series()
        .put(List.of(labels), summary);
    counter(stem + "_errors_total", what + " that failed.", (double) summary.errors(), labels);
  }

  private void add(String name, Type type, String help, double value, List<String> labels) {
    for (int i = 0; i < labels.size(); i += 2) {
      if (labels.get(i).equals(NAMESPACE) && !namespaces.test(labels.get(i + 1))) {
        return;
      }
    }
    numbers
        .computeIfAbsent(name, _ -> new Family<>(name, type, help, new LinkedHashMap<>()))
        .series()
        .merge(labels, value, Double::sum);
  }

  /** The gauges and counters, by name. */
  public Collection<Family<Double>> numbers() {
    return numbers.values();
  }

  public Collection<Family<Timings.Summary>> histograms() {
    return histograms.values();
  }
}
