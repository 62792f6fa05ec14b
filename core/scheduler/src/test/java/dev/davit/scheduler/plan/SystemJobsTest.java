package dev.davit.scheduler.plan;

import static dev.davit.scheduler.Samples.constraint;
import static dev.davit.scheduler.Samples.group;
import static dev.davit.scheduler.Samples.job;
import static dev.davit.scheduler.Samples.key;
import static dev.davit.scheduler.Samples.node;
import static dev.davit.scheduler.Samples.service;
import static dev.davit.scheduler.Samples.update;
import static dev.davit.scheduler.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.job.Job;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationStatus.Phase;
import dev.davit.store.Deployment;
import dev.davit.store.JobRecord;
import dev.davit.store.Table;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SystemJobsTest {
  private final World world = World.withOneNode();

  SystemJobsTest() {
    world.put(Table.NODES, node("n2", "r2"));
  }

  private static Job agent(int memory, Object... update) {
    return job("agent", Job.SYSTEM, group("g", 1, memory).with("update", update(update)));
  }

  @Test
  void itRunsOnceOnEachNodeThatAllowsItAndFollowsNewOnes() {
    world.register(with(agent(10), "constraint", constraint("${meta.rack}", "=", "r2")));
    world.thrive("agent");
    assertThat(world.reasons("agent")).isEmpty();
    assertThat(world.deployment("agent").status()).isEqualTo(Deployment.Status.SUCCESSFUL);

    world.put(Table.NODES, node("n3", "r2"));
    world.settle("agent");
    assertThat(world.nodes("agent")).containsExactly("n2", "n3");
    assertThat(world.live("agent")).extracting(AllocationRecord::name).containsOnly("agent.g[0]");

    world.register(with(agent(10), "constraint", constraint("${meta.rack}", "=", "r1")));
    assertThat(world.nodes("agent")).containsExactly("n1");
  }

  @Test
  void itSaysWhyWhenNoNodeAllowsItOrOneIsFull() {
    world.register(with(agent(10), "constraint", constraint("${meta.rack}", "=", "r9")));
    assertThat(world.reasons("agent")).singleElement().asString().contains("constraint");
    assertThat(world.head("agent").status()).isEqualTo(JobRecord.Status.RUNNING);

    world.register(service("hog", group("g", 1, 1000)));
    world.register(agent(10));
    assertThat(world.nodes("agent")).containsExactly("n2");
    assertThat(world.reasons("agent")).singleElement().asString().contains("memory");
  }

  @Test
  void itsCanariesReplaceAPercentageOfItsAllocations() {
    world.register(agent(10));
    world.thrive("agent");
    world.register(agent(20, "canary", 50, "max_parallel", 2));
    world.obey("agent");
    world.thrive("agent");
    assertThat(world.running("agent")).containsExactly("0v0", "0v1c");

    world.ask(planner -> planner.deployments().promote(world.deployment("agent").id(), Set.of()));
    world.obey("agent");
    assertThat(world.running("agent")).containsExactly("0v1", "0v1");
  }

  @Test
  void aFailureIsReplacedOnlyByAnEvaluation() {
    world.register(agent(10));
    world.end("agent", Phase.FAILED);
    assertThat(world.live("agent")).isEmpty();
    world.ask(planner -> planner.jobs().evaluate(key("agent"), false));
    assertThat(world.nodes("agent")).containsExactly("n1", "n2");
    world.end("agent", Phase.FAILED);
    assertThat(world.live("agent")).isEmpty();
  }

  @Test
  void aSysbatchJobRunsToItsEndOncePerNode() {
    world.register(job("once", Job.SYSBATCH, group("g", 1, 10)));
    world.end("once", Phase.COMPLETE);
    assertThat(world.head("once").status()).isEqualTo(JobRecord.Status.DEAD);
    world.put(Table.NODES, node("n3", "r2"));
    world.settle("once");
    assertThat(world.nodes("once")).containsExactly("n3");
  }
}
