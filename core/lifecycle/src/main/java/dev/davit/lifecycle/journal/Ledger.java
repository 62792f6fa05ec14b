package dev.davit.lifecycle.journal;

import dev.davit.api.data.Data;
import dev.davit.store.TaskStatus;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What the plugins of one task or allocation have left with the node.
 *
 * @param hooks those that apply, in the order in which they run
 */
public record Ledger(
    Map<String, HookRecord> hooks, Map<String, Data> shared, List<TaskStatus.Timing> timings) {
  public static final Ledger EMPTY = new Ledger(Map.of(), Map.of(), List.of());
  private static final int STARTS_KEPT = 3;

  public HookRecord hook(String name) {
    return hooks.getOrDefault(name, HookRecord.NEW);
  }

  public Ledger withHook(String name, UnaryOperator<HookRecord> change) {
    return new Ledger(with(hooks, name, change.apply(hook(name))), shared, timings);
  }

  /** Adds hooks and puts all in this order. Those that it does not name follow. */
  public Ledger enrolling(List<String> order) {
    Map<String, HookRecord> sorted = new LinkedHashMap<>();
    order.forEach(name -> sorted.put(name, hook(name)));
    hooks.forEach(sorted::putIfAbsent);
    return new Ledger(Collections.unmodifiableMap(sorted), shared, timings);
  }

  public Ledger sharing(String key, Data value) {
    return new Ledger(hooks, with(shared, key, value), timings);
  }

  public Ledger timed(TaskStatus.Timing call) {
    Stream<TaskStatus.Timing> others =
        timings.stream()
            .filter(old -> old.start() > call.start() - STARTS_KEPT)
            .filter(
                old ->
                    old.start() != call.start()
                        || !old.plugin().equals(call.plugin())
                        || !old.phase().equals(call.phase()));
    return new Ledger(hooks, shared, Stream.concat(others, Stream.of(call)).toList());
  }

  private static <V> Map<String, V> with(Map<String, V> map, String key, V value) {
    Map<String, V> copy = new LinkedHashMap<>(map);
    copy.put(key, value);
    return Collections.unmodifiableMap(copy);
  }
}
