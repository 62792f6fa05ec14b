package dev.davit.lifecycle.plugins;

import dev.davit.api.hook.Stage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Orders hooks by stage, then by their wishes, then by name. */
public final class HookOrder {
  private HookOrder() {}

  /** Where a hook wants to run. */
  public record Position(String name, Stage stage, Set<String> after, Set<String> before) {
    boolean follows(Position other) {
      return Stage.inOrder().indexOf(other.stage) < Stage.inOrder().indexOf(stage)
          || after.contains(other.name)
          || other.before.contains(name);
    }
  }

  static List<String> sort(List<Position> hooks) throws PluginFailure {
    List<Position> left = new ArrayList<>(hooks);
    left.sort(Comparator.comparing(Position::name));
    List<String> order = new ArrayList<>();
    while (!left.isEmpty()) {
      Position next =
          left.stream()
              .filter(hook -> left.stream().noneMatch(hook::follows))
              .findFirst()
              .orElseThrow(() -> cycleAmong(left));
      left.remove(next);
      order.add(next.name());
    }
    return List.copyOf(order);
  }

  /** Each of them follows another, so walking back from any must come round. */
  private static PluginFailure cycleAmong(List<Position> hooks) {
    List<Position> path = new ArrayList<>();
    Position at = hooks.getFirst();
    while (!path.contains(at)) {
      path.add(at);
      at = hooks.stream().filter(at::follows).findFirst().orElseThrow();
    }
    path.add(at);
    return new PluginFailure(
        path.subList(path.indexOf(at), path.size()).stream()
            .map(hook -> hook.name() + " (stage " + hook.stage() + ")")
            .collect(Collectors.joining(" runs after ", "the hooks' order has a cycle: ", "")));
  }

  /** One list that keeps both orders, as a hook may be of an allocation and of its tasks. */
  static List<String> merge(List<String> first, List<String> second) {
    List<String> merged = new ArrayList<>(first);
    int place = merged.size();
    for (String name : second.reversed()) {
      if (merged.contains(name)) {
        place = merged.indexOf(name);
      } else {
        merged.add(place, name);
      }
    }
    return merged;
  }
}
