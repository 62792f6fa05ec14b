package dev.davit.it.process;

import static dev.davit.it.process.AgentProcess.RAW_EXEC;
import static dev.davit.it.process.JobFiles.batch;
import static dev.davit.it.process.JobFiles.job;
import static dev.davit.it.process.JobFiles.task;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.testing.Needs;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

/**
 * A boot is a set of namespaces with a boot id of its own: ending it takes away every process and
 * mount, and the next hands out the same pids again.
 */
class RebootTest {
  private static final String BOOT =
      """
      mount --bind boot-id /proc/sys/kernel/random/boot_id
      for pid in $(cat pids 2>/dev/null); do
        echo $((pid - 1)) >/proc/sys/kernel/ns_last_pid
        env --default-signal sleep 601 &
      done
      echo 5000 >/proc/sys/kernel/ns_last_pid
      "$@" &
      wait
      """;

  @RegisterExtension final Sandbox sandbox = new Sandbox();

  @Test
  void whatIsStillWantedIsRebuiltAndRestartedAndReusedPidsAreLeftAlone() throws Exception {
    Needs.root();
    String script =
        """
        echo $PPID $$ >%s
        echo "$(stat -f -c %%T secrets) [$(ls secrets)] [$(ls local)]"
        echo classified | tr a-z A-Z >secrets/key; touch local/kept
        exec sleep 600
        """
            .formatted(sandbox.path("pids"));
    AgentProcess agent = boot();
    agent.submit(
        job("service", "restart { attempts = 0 }", task("t", script, "identity { file = true }")));
    agent.submit(batch("echo ran >>" + sandbox.path("runs")).replace("\"test\"", "\"once\""));
    agent.awaitAllocation("once", "complete");
    awaitSleep("600");
    String id = agent.awaitAllocation("test", "running").path("ID").asString();

    agent.command().kill();
    Command.patiently().until(() -> sandbox.processes().isEmpty());
    Leftovers.removeBeneath(agent.dataDir());
    AgentProcess next = boot();

    awaitSleep("600");
    JsonNode allocation = next.awaitAllocation("test", "running");
    assertThat(allocation.path("ID").asString()).isEqualTo(id);
    assertThat(next.stdout(allocation, "t"))
        .isEqualTo("tmpfs [nomad_token] []\ntmpfs [nomad_token] [kept]\n");
    assertThat(sandbox.path("runs")).hasContent("ran");
    sandbox
        .start(sandbox.command("grep", "-r", "CLASSIFIED", next.dataDir().toString()))
        .exitsWith(1);

    next.delete("/v1/job/test");
    next.awaitAllocation("test", "complete");
    assertThat(sleeping("601")).isEqualTo(2);
  }

  private AgentProcess boot() throws Exception {
    sandbox.write("boot-id", UUID.randomUUID() + "\n");
    return AgentProcess.start(
        sandbox,
        RAW_EXEC,
        "unshare",
        "--pid",
        "--mount-proc",
        "--kill-child",
        "sh",
        "-c",
        BOOT,
        "-");
  }

  private void awaitSleep(String seconds) {
    Command.patiently().until(() -> sleeping(seconds) == 1);
  }

  private long sleeping(String seconds) {
    return sandbox.processes().stream()
        .filter(process -> process.info().commandLine().orElse("").endsWith("sleep " + seconds))
        .count();
  }
}
