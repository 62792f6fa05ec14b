package dev.davit.scheduler.plan;

import static dev.davit.scheduler.Samples.constraint;
import static dev.davit.scheduler.Samples.data;
import static dev.davit.scheduler.Samples.group;
import static dev.davit.scheduler.Samples.node;
import static dev.davit.scheduler.Samples.retryingAfter;
import static dev.davit.scheduler.Samples.service;
import static dev.davit.scheduler.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.data.Data;
import dev.davit.scheduler.Scheduler;
import dev.davit.store.AllocationStatus.Phase;
import dev.davit.store.Table;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PreferencesTest {
  private final World world = World.withOneNode();

  PreferencesTest() {
    world.put(Table.NODES, node("n2", "r2"));
    world.put(Table.NODES, node("n3", "r2"));
  }

  private static Data affinity(String rack, int weight) {
    return constraint("${meta.rack}", "=", rack).with("weight", weight);
  }

  private static Data spread(Data... targets) {
    return data("attribute", "${meta.rack}", "weight", 50, "target", List.of(targets));
  }

  private int inFirstRack(int count, Data spread) {
    String id = "job" + world.state().revision();
    world.register(with(service(id, group("g", count, 1)), "spread", spread));
    return Collections.frequency(world.nodes(id), "n1");
  }

  @Test
  void aGroupIsSpreadOverNodesAndDifferentJobsArePacked() {
    world.register(service("web", group("g", 3, 10)));
    assertThat(world.nodes("web")).containsExactly("n1", "n2", "n3");
    world.register(
        with(
            service("big", group("g", 1, 500)),
            "constraint",
            constraint("${node.unique.id}", "=", "n3")));
    world.register(service("small", group("g", 1, 10)));
    assertThat(world.nodes("small")).containsExactly("n3");
  }

  @Test
  void anAffinityDrawsOrRepelsButNeverRulesOut() {
    world.register(with(service("drawn", group("g", 3, 400)), "affinity", affinity("r1", 50)));
    assertThat(world.nodes("drawn")).containsExactly("n1", "n1", "n2");
    world.register(service("repelled", group("g", 2, 1).with("affinity", affinity("r2", -50))));
    assertThat(world.nodes("repelled")).containsExactly("n1", "n1");
  }

  @Test
  void aSpreadFollowsItsTargetsOrIsEven() {
    assertThat(inFirstRack(10, spread())).isEqualTo(5);
    assertThat(
            inFirstRack(
                10, spread(data("name", "r1", "percent", 70), data("name", "r2", "percent", 30))))
        .isEqualTo(7);
    assertThat(inFirstRack(10, spread(data("name", "r2", "percent", 80)))).isEqualTo(2);
    assertThat(inFirstRack(4, spread(data("name", "r2", "percent", 100)))).isZero();
  }

  @Test
  void aFailedAllocationIsTriedOnAnotherNode() {
    world.register(
        with(
            service("web", group("g", 1, 1).with("reschedule", retryingAfter(Duration.ZERO))),
            "affinity",
            affinity("r1", 100)));
    world.end("web", Phase.FAILED);
    assertThat(world.nodes("web")).containsExactly("n2");
  }

  @Test
  void aJobWaitsForItsHooks() {
    world.apply(
        world
            .planner()
            .jobs()
            .register(
                service("web", group("g", 1, 1)),
                Map.of("g", Map.of("t", Set.of("vault"))),
                Scheduler.Submission.PLAIN));
    assertThat(world.reasons("web")).containsExactly("node n1 has no hook \"vault\"");
  }
}
