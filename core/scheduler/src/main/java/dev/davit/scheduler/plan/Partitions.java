package dev.davit.scheduler.plan;

import dev.davit.api.job.Job;
import dev.davit.scheduler.RejectedException;
import dev.davit.store.JobRecord;
import dev.davit.store.JobVersion;
import dev.davit.store.Namespace;
import dev.davit.store.NodePool;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.util.function.Function;

/** Plans changes to namespaces and node pools. */
public record Partitions(Planner planner) {
  private static final String NAME = "[A-Za-z0-9_-]{1,128}";
  private static final int LONGEST_DESCRIPTION = 256;

  public Plan put(Namespace namespace) {
    check("namespace", namespace.name(), namespace.description());
    Plan plan = new Plan(planner);
    plan.put(Table.NAMESPACES, namespace);
    return plan;
  }

  public Plan put(NodePool pool) {
    check("node pool", pool.name(), pool.description());
    refuseBuiltIn(pool.name());
    Plan plan = new Plan(planner);
    plan.put(Table.NODE_POOLS, pool);
    return plan;
  }

  public Plan deleteNamespace(String name) {
    if (name.equals(Namespace.DEFAULT)) {
      throw RejectedException.invalid("the default namespace cannot be deleted");
    }
    if (!hasNamespace(name)) {
      throw RejectedException.notFound("namespace", name);
    }
    refuseIfUsed("namespace", name, Job::namespace);
    Plan plan = new Plan(planner);
    plan.delete(Table.NAMESPACES, name);
    return plan;
  }

  public Plan deleteNodePool(String name) {
    refuseBuiltIn(name);
    if (!hasPool(name)) {
      throw RejectedException.notFound("node pool", name);
    }
    if (planner.state().all(Table.NODES).stream()
        .anyMatch(node -> node.value().pool().equals(name))) {
      throw RejectedException.conflict("node pool \"" + name + "\" still has nodes");
    }
    refuseIfUsed("node pool", name, Job::nodePool);
    Plan plan = new Plan(planner);
    plan.delete(Table.NODE_POOLS, name);
    return plan;
  }

  /** Refuses a job whose namespace or pool does not exist. */
  void admit(Job job) {
    if (!hasNamespace(job.namespace())) {
      throw RejectedException.invalid(
          "there is no namespace \"" + job.namespace() + "\": create it first");
    }
    if (!job.nodePool().isEmpty() && !hasPool(job.nodePool())) {
      throw RejectedException.invalid(
          "there is no node pool \"" + job.nodePool() + "\": create it first");
    }
  }

  private boolean hasNamespace(String name) {
    return name.equals(Namespace.DEFAULT)
        || planner.state().get(Table.NAMESPACES, name).isPresent();
  }

  private boolean hasPool(String name) {
    return name.equals(NodePool.DEFAULT)
        || planner.state().nodePools().stream().anyMatch(pool -> pool.value().name().equals(name));
  }

  private void refuseIfUsed(String what, String name, Function<Job, String> place) {
    State state = planner.state();
    for (Stored<JobRecord> head : state.all(Table.JOBS)) {
      JobVersion latest = state.latestVersion(head.value().key()).orElseThrow().value();
      if (head.value().status() != JobRecord.Status.DEAD
          && place.apply(latest.job()).equals(name)) {
        throw RejectedException.conflict(
            "%s \"%s\" still has the job \"%s\": stop it first"
                .formatted(what, name, latest.job().id()));
      }
    }
  }

  private static void refuseBuiltIn(String pool) {
    if (pool.equals(NodePool.DEFAULT) || pool.equals(NodePool.ALL)) {
      throw RejectedException.invalid(
          "node pool \"" + pool + "\" is built in, and cannot be changed");
    }
  }

  private static void check(String what, String name, String description) {
    if (!name.matches(NAME)) {
      throw RejectedException.invalid(
          "a " + what + "'s name must be 1 to 128 letters, digits, \"_\" and \"-\"");
    }
    if (description.length() > LONGEST_DESCRIPTION) {
      throw RejectedException.invalid(
          "a description can have at most " + LONGEST_DESCRIPTION + " characters");
    }
  }
}
