package dev.davit.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.data.Data;
import dev.davit.wire.Json;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;

/**
 * A real agent, with Felix and all the built-in plugins, in a process and a folder of its own. It
 * has {@code raw_exec} enabled, and looks for no Docker or Consul unless its configuration says
 * where. The system property {@code davit.home}, or else {@code DAVIT_HOME}, names the
 * distribution.
 *
 * <p>What the agent refuses, and a wait of over a minute, is an {@link AssertionError} that has the
 * agent's log.
 */
public final class TestAgent implements AutoCloseable {
  private final AgentProcess process;

  private TestAgent(AgentProcess process) {
    this.process = process;
  }

  /** Runs a batch job until it is complete, on a new agent that has these classes' bundles. */
  public static TestJob run(String hcl, Class<?>... plugins) throws Exception {
    try (TestAgent agent = start("", plugins)) {
      return agent.await(agent.submit(hcl), "complete");
    }
  }

  /** The configuration is HCL, as in a file for {@code davit agent}. It may be empty. */
  public static TestAgent start(String configuration, Class<?>... plugins) throws Exception {
    TestAgent agent = new TestAgent(new AgentProcess(configuration));
    try {
      agent.process.awaitReady();
      for (Path bundle : List.of(plugins).stream().map(BundleJar::placeOf).distinct().toList()) {
        agent.deploy(bundle);
      }
      return agent;
    } catch (Exception | AssertionError failure) {
      agent.process.close();
      throw failure;
    }
  }

  /**
   * Deploys a jar, or a folder of classes that has a bundle's manifest. It always counts as a new
   * build, so it is swapped for the one before. Returns once it has taken over.
   */
  public void deploy(Path bundle) throws IOException, InterruptedException {
    process.call("PUT", "bundles", BundleJar.newBuildOf(bundle));
  }

  /** Deploys this class's bundle again, and waits until the old class loader has left memory. */
  public void swap(Class<?> plugin) throws Exception {
    deploy(BundleJar.placeOf(plugin));
    process.await(
        "the unloading of the old " + plugin.getName(), () -> process.copiesInMemory(plugin) == 1);
  }

  /** Gives the job's id. The job must be in the default namespace. */
  public String submit(String hcl) throws IOException, InterruptedException {
    Data file = Data.EMPTY.with("JobHCL", hcl).with("Canonicalize", true);
    byte[] job = process.call("PUT", "jobs/parse", Json.write(file));
    process.call("PUT", "jobs", ("{\"Job\":" + new String(job, UTF_8) + "}").getBytes(UTF_8));
    return Json.readObject(job).orElseThrow().text("ID");
  }

  /**
   * Waits until all the job's allocations are {@code running}, {@code complete} or {@code failed},
   * as the status says. It fails as soon as one has ended otherwise.
   */
  public TestJob await(String jobId, String status) throws Exception {
    process.await(
        "the job " + jobId + " to be " + status,
        () -> {
          List<Data> allocations = allocationsOf(jobId);
          for (Data allocation : allocations) {
            String now = allocation.text("ClientStatus");
            if (!now.equals(status) && List.of("complete", "failed", "lost").contains(now)) {
              throw process.failure("the job " + jobId + " is " + now + ": " + job(jobId));
            }
          }
          return !allocations.isEmpty()
              && allocations.stream().allMatch(one -> one.text("ClientStatus").equals(status));
        },
        () -> job(jobId).toString());
    return job(jobId);
  }

  /** The job's tasks at this moment. */
  public TestJob job(String jobId) throws IOException, InterruptedException {
    return TestJob.of(allocationsOf(jobId), dataDirectory().resolve("alloc"));
  }

  /** Stops a job, and gives its tasks once they have ended. */
  public TestJob stop(String jobId) throws Exception {
    process.call("DELETE", pathOf(jobId), new byte[0]);
    return await(jobId, "complete");
  }

  public Path dataDirectory() {
    return process.dataDirectory();
  }

  /** All that the agent has logged, the plugins' lines too. */
  public String log() {
    return process.log();
  }

  /** Removes the jobs, lets their hooks clean up, then ends the agent and deletes its folder. */
  @Override
  public void close() {
    try (process) {
      for (Data job : process.list("jobs?namespace=*")) {
        String query = "?purge=true&namespace=" + job.text("Namespace");
        process.call("DELETE", pathOf(job.text("ID")) + query, new byte[0]);
      }
      process.await("the jobs' removal", () -> !process.holdsAllocations());
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new AssertionError("tasks may be left in " + dataDirectory(), interrupted);
    } catch (Exception failure) {
      throw new AssertionError("tasks may be left in " + dataDirectory(), failure);
    }
  }

  private List<Data> allocationsOf(String jobId) throws IOException, InterruptedException {
    return process.list(pathOf(jobId) + "/allocations");
  }

  private static String pathOf(String jobId) {
    return "job/" + URLEncoder.encode(jobId, UTF_8).replace("+", "%20");
  }
}
