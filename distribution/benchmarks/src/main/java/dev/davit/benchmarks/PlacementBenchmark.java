package dev.davit.benchmarks;

import dev.davit.client.DavitClient;
import dev.davit.client.Job;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Placing on a large cluster, by one agent as it is shipped, over a real etcd. */
final class PlacementBenchmark {
  private static final int NODES = 1_000;
  private static final int ALLOCATIONS = 10_000;

  /** So that most nodes fill up, and a search for room has to get past them. */
  private static final int ROOM_PER_NODE = 12;

  private static final int SMALL_JOBS = 41;
  private static final int WARM_UP_JOBS = 200;

  private final SimulatedNodes nodes;
  private final MeasuredAgent agent;
  private final DavitClient client;
  private int submitted;

  private interface Scenario {
    void run(PlacementBenchmark cluster) throws Exception;
  }

  private PlacementBenchmark(SimulatedNodes nodes, MeasuredAgent agent) throws Exception {
    this.nodes = nodes;
    this.agent = agent;
    agent.awaitLog("has started");
    this.client = agent.client();
    MeasuredAgent.await("its node", () -> client.nodes().list().size() == 1);
    String real = client.nodes().self().id();
    client.nodes().setEligible(real, false);
    nodes.add(NODES, real, 100 * ROOM_PER_NODE, 100 * ROOM_PER_NODE);
    MeasuredAgent.await("the nodes", () -> client.nodes().list().size() == NODES + 1);
  }

  static void run() throws Exception {
    afresh(cluster -> cluster.fill(1));
    afresh(cluster -> cluster.fill(100));
    afresh(PlacementBenchmark::compareOneMore);
  }

  private static void afresh(Scenario scenario) throws Exception {
    SimulatedNodes nodes = new SimulatedNodes();
    try {
      MeasuredAgent agent = new MeasuredAgent(nodes.configuration());
      try {
        scenario.run(new PlacementBenchmark(nodes, agent));
      } finally {
        agent.discard();
      }
    } finally {
      nodes.remove();
    }
  }

  /** From the first submission until etcd holds every allocation. */
  private void fill(int jobs) throws Exception {
    List<Job> parsed = parse(jobs, ALLOCATIONS / jobs);
    long wanted = nodes.allocations() + ALLOCATIONS;
    Cost cost =
        measure(
            () -> {
              parsed.forEach(client.jobs()::register);
              MeasuredAgent.await("the allocations", () -> nodes.allocations() >= wanted);
              return null;
            });
    if (nodes.allocations() != wanted) {
      throw new IllegalStateException("something was placed twice");
    }
    System.out.printf(
        "%d allocations of %d job(s) on %d nodes: %d ms; CPU of the agent %d ms, of etcd %d ms%n",
        ALLOCATIONS,
        jobs,
        NODES,
        cost.wall().toMillis(),
        cost.agent().toMillis(),
        cost.etcd().toMillis());
  }

  private void compareOneMore() throws Exception {
    parse(WARM_UP_JOBS, 1).forEach(client.jobs()::register);
    oneMore();
    parse(100, ALLOCATIONS / 100).forEach(client.jobs()::register);
    oneMore();
  }

  private void oneMore() throws Exception {
    long running = nodes.allocations();
    nodes.start(client.allocations().list());
    MeasuredAgent.await(
        "the deployments",
        () ->
            client.deployments().list().stream().allMatch(it -> it.status().equals("successful")));
    List<Job> jobs = parse(SMALL_JOBS, 1);
    List<Duration> times = new ArrayList<>();
    Duration before = cpu(agent.process());
    for (Job job : jobs) {
      long began = System.nanoTime();
      client.jobs().register(job);
      times.add(Duration.ofNanos(System.nanoTime() - began));
    }
    Duration each = cpu(agent.process()).minus(before).dividedBy(SMALL_JOBS);
    if (nodes.allocations() != running + SMALL_JOBS) {
      throw new IllegalStateException("a job was not placed");
    }
    System.out.printf(
        "one more job, with %d allocations running: %s; CPU of the agent %.1f ms each%n",
        running, new Timings(times), each.toNanos() / 1e6);
  }

  private List<Job> parse(int jobs, int count) {
    List<Job> parsed = new ArrayList<>();
    for (int i = 0; i < jobs; i++) {
      parsed.add(client.jobs().parse(job("job-" + ++submitted, count)));
    }
    return parsed;
  }

  private static String job(String id, int count) {
    return """
      job "%s" {
        group "g" {
          count = %d
          task "t" {
            driver = "raw_exec"
            config { command = "/bin/true" }
            resources {
              cpu    = 100
              memory = 100
            }
          }
        }
      }
      """
        .formatted(id, count);
  }

  private record Cost(Duration wall, Duration agent, Duration etcd) {}

  private Cost measure(Callable<?> work) throws Exception {
    Duration ofAgent = cpu(agent.process());
    Duration ofEtcd = cpu(nodes.etcd());
    long began = System.nanoTime();
    work.call();
    return new Cost(
        Duration.ofNanos(System.nanoTime() - began),
        cpu(agent.process()).minus(ofAgent),
        cpu(nodes.etcd()).minus(ofEtcd));
  }

  private static Duration cpu(ProcessHandle process) {
    return process.info().totalCpuDuration().orElseThrow();
  }
}
