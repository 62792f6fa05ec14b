package dev.davit.scheduler.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.scheduler.Samples;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Each limit at its value, and one past it. */
class EdgesTest {
  @Test
  void oneRequestJudgesAHundredAllocations() {
    World world = World.withOneNode();
    world.register(
        Samples.service("web", Samples.group("g", 101, 1).with("update", Samples.update())));
    String id = world.deployment("web").id();
    Map<String, Boolean> verdicts = new HashMap<>();
    world.all("web").forEach(allocation -> verdicts.put(allocation.id(), true));

    assertThatThrownBy(() -> world.planner().deployments().setHealth(id, verdicts))
        .hasMessageContaining("1 to 100");

    verdicts.remove(world.all("web").getFirst().id());
    world.ask(planner -> planner.deployments().setHealth(id, verdicts));
    assertThat(world.all("web"))
        .filteredOn(one -> world.state().healthOf(one).isPresent())
        .hasSize(100);
  }
}
