package dev.davit.hcl.syntax;

import dev.davit.hcl.Range;
import dev.davit.hcl.Value;
import java.util.List;

/** A way into a value. */
public sealed interface Step {
  /** {@code .name}, {@code .0}, or an index that is a constant. */
  record Key(Range range, Value key) implements Step {}

  /** {@code [expression]}. */
  record Index(Node key) implements Step {}

  /** {@code [*]} or {@code .*}, with the steps to take into each element. */
  record Splat(List<Step> each) implements Step {}
}
