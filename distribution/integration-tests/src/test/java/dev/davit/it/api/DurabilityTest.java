package dev.davit.it.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.davit.it.process.AgentProcess;
import dev.davit.it.process.Command;
import dev.davit.it.process.Sandbox;
import dev.davit.testing.Needs;
import java.io.OutputStream;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

/** What the API acknowledges is kept, and what it cannot keep it refuses. */
class DurabilityTest {
  private static final String SLEEPER =
      """
      job "sleeper" {
        task "t" {
          driver = "raw_exec"
          config {
            command = "sleep"
            args    = ["600"]
          }
        }
      }
      """;

  @RegisterExtension final Sandbox sandbox = new Sandbox();

  /** A request for a job that runs nothing. */
  private static String idle(String id) {
    return """
        {"Job": {"ID": "%s", "TaskGroups": [{"Name": "g", "Count": 0, "Tasks":
          [{"Name": "t", "Driver": "raw_exec", "Config": {"command": "true"}}]}]}}
        """
        .formatted(id);
  }

  @Test
  void anAcknowledgedWriteSurvivesAKill() throws Exception {
    AgentProcess agent = AgentProcess.start(sandbox, AgentProcess.RAW_EXEC);
    String kept = agent.put("/v1/acl/token", Map.of("Role", "submit")).get("SecretID").asString();
    JsonNode revoked = agent.put("/v1/acl/token", Map.of("Role", "admin"));
    agent.call(
        "DELETE", "/v1/acl/token/" + revoked.get("AccessorID").asString(), "", agent.token());
    List<String> acknowledged = new CopyOnWriteArrayList<>();
    Thread writer =
        Thread.startVirtualThread(
            () -> {
              try {
                for (int i = 0;
                    agent.call("PUT", "/v1/jobs", idle("j" + i), kept).statusCode() == 200;
                    i++) {
                  acknowledged.add("j" + i);
                }
              } catch (Exception _) {
                // The agent has been killed.
              }
            });

    Command.patiently().until(() -> acknowledged.size() >= 20);
    agent.command().kill();
    writer.join();

    AgentProcess next = AgentProcess.start(sandbox, AgentProcess.RAW_EXEC);
    assertThat(next.get("/v1/jobs")).map(job -> job.get("ID").asString()).containsAll(acknowledged);
    assertThat(next.call("GET", "/v1/jobs", "", kept).statusCode()).isEqualTo(200);
    assertThat(next.call("GET", "/v1/jobs", "", revoked.get("SecretID").asString()).statusCode())
        .isEqualTo(403);
  }

  @Test
  void onAFullDiskWritesAreRefusedAndTasksRunOn() throws Exception {
    Needs.root();
    AgentProcess agent = startOnASmallDisk();
    agent.submit(SLEEPER);
    String allocation = agent.awaitAllocation("sleeper", "running").get("ID").asString();
    List<ProcessHandle> before = sandbox.processes();
    Path filler = Path.of("/proc/" + agent.command().pid() + "/root" + agent.dataDir(), "filler");
    try (OutputStream out = Files.newOutputStream(filler)) {
      assertThatIOException().isThrownBy(() -> out.write(new byte[32 << 20]));
    }

    HttpResponse<String> refusal = agent.call("PUT", "/v1/jobs", idle("late"), "");
    assertThat(refusal.statusCode()).as(refusal.body()).isEqualTo(503);
    assertThat(refusal.body()).contains("disk is full");
    assertThat(agent.get("/v1/jobs")).hasSize(1);
    assertThat(agent.get("/v1/client/allocation/" + allocation + "/stats").get("Tasks")).hasSize(1);
    assertThat(before).allMatch(ProcessHandle::isAlive);

    Files.delete(filler);
    assertThat(agent.call("PUT", "/v1/jobs", idle("late"), "").statusCode()).isEqualTo(200);
    agent.call("DELETE", "/v1/job/sleeper?purge=true", "", "");
    Command.patiently().until(() -> agent.get("/v1/allocations").isEmpty());
    Command.patiently()
        .until(() -> agent.get("/v1/agent/self").at("/stats/client/num_allocations").asInt() == 0);
  }

  /** In a mount namespace of its own, so that the disk goes with the agent. */
  private AgentProcess startOnASmallDisk() throws Exception {
    int port = AgentProcess.freePort();
    String settings =
        """
        ports { http = %d }
        acl { enabled = false }
        client {
          network_interface = "lo"
          disk_total_mb     = 1000
        }
        """;
    sandbox.write("agent.hcl", settings.formatted(port) + AgentProcess.RAW_EXEC);
    String data = Files.createDirectory(sandbox.dataDir()).toString();
    String script =
        "mount -t tmpfs -o size=16m,mode=755 small \"$1\""
            + " && exec \"$0\" agent -config agent.hcl -data-dir \"$1\"";
    String davit = Sandbox.HOME.resolve("bin/davit").toString();
    Command command =
        sandbox.start(sandbox.command("unshare", "--mount", "sh", "-c", script, davit, data));
    AgentProcess agent =
        new AgentProcess(command.awaitStderr("has started"), port, sandbox.dataDir());
    Command.patiently().ignoreExceptions().until(() -> !agent.get("/v1/nodes").isEmpty());
    return agent;
  }
}
