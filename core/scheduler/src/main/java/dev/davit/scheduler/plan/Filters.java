package dev.davit.scheduler.plan;

import dev.davit.api.cluster.Placement;
import java.util.Map;
import java.util.Optional;

/** The hooks that have a say in placement. */
@FunctionalInterface
public interface Filters {
  Filters NONE = (_, _) -> Optional.empty();

  /** By node id, why a hook refuses it. Empty if the hook gave no answer. */
  Optional<Map<String, String>> ask(String hook, Placement placement);
}
