package dev.davit.hcl;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Collects mistakes, so that all are reported at once. A repeated one is kept once. */
public final class Diagnostics {
  private final Set<Diagnostic> collected = new LinkedHashSet<>();
  private final int[] counts = new int[Diagnostic.Severity.values().length];

  public Diagnostics() {}

  public void error(@Nullable Range range, String message) {
    add(Diagnostic.error(range, message));
  }

  public void warning(@Nullable Range range, String message) {
    add(Diagnostic.warning(range, message));
  }

  public void add(Diagnostic diagnostic) {
    boolean error = diagnostic.severity() == Diagnostic.Severity.ERROR;
    int kind = error ? 0 : 1;
    if (counts[kind] < Limits.DIAGNOSTICS) {
      counts[kind] += collected.add(diagnostic) ? 1 : 0;
    } else if (!collected.contains(diagnostic)) {
      String more = "Further " + (error ? "errors" : "warnings") + " are not shown.";
      collected.add(new Diagnostic(diagnostic.severity(), null, more));
    }
  }

  public boolean hasErrors() {
    return counts[0] > 0;
  }

  /** Whether further errors would go unshown. */
  public boolean isFull() {
    return counts[0] >= Limits.DIAGNOSTICS;
  }

  /** In the order of their files and places; those with no place come last. */
  public List<Diagnostic> all() {
    Comparator<Range> byPlace =
        Comparator.comparing((Range range) -> range.source().name()).thenComparingInt(Range::start);
    List<Diagnostic> sorted = new ArrayList<>(collected);
    sorted.sort(
        (a, b) ->
            a.range() == null || b.range() == null
                ? Boolean.compare(a.range() == null, b.range() == null)
                : byPlace.compare(a.range(), b.range()));
    return List.copyOf(sorted);
  }

  /** All of them, one under another. No final newline. */
  public String render() {
    return all().stream().map(Diagnostic::render).collect(Collectors.joining("\n"));
  }
}
