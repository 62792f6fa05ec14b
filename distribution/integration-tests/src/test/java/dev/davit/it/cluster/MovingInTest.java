package dev.davit.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.it.process.AgentProcess;
import dev.davit.it.process.Command;
import dev.davit.it.process.Sandbox;
import dev.davit.testing.EtcdCluster;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MovingInTest {
  private static final String JOB =
      """
      job "web" {
        group "g" {
          task "t" {
            driver = "raw_exec"
            config {
              command = "/bin/sleep"
              args    = ["600"]
            }
          }
        }
      }
      """;

  @RegisterExtension final Sandbox sandbox = new Sandbox();

  @Test
  void aSingleNodeMovesIntoAClusterWithItsSecretsAndItsTaskRunsOn() throws Exception {
    AgentProcess alone = AgentProcess.start(sandbox, AgentProcess.RAW_EXEC);
    alone.submit(JOB);
    alone.put("/v1/var/db", Map.of("Items", Map.of("password", "hunter2")));
    String allocation = alone.awaitAllocation("web", "running").path("ID").asString();
    Set<ProcessHandle> tasks = Set.copyOf(sandbox.processes());
    ProcessBuilder save = sandbox.davitCommand("snapshot", "save", "state.snap");
    save.environment().put("DAVIT_DATA_DIR", sandbox.dataDir().toString());
    sandbox.start(save).exitsWith(0);
    alone.command().signal("TERM").exitsWith(0);

    try (EtcdCluster etcd = EtcdCluster.start(sandbox.path("etcd"), 1)) {
      String clustered = AgentProcess.RAW_EXEC + "ports { rpc = 0 }\n" + etcd.storeBlock("");
      assertThat(AgentProcess.launch(sandbox, alone.port(), clustered).exitsWith(1).stderr())
          .contains("move them with davit snapshot");
      assertThat(restore().exitsWith(0).stdout()).contains("records to etcd, under davit/");
      assertThat(restore().exitsWith(1).stderr()).contains("etcd holds a cluster under davit/");
      AgentProcess member = AgentProcess.start(sandbox, clustered);

      assertThat(member.get("/v1/var/db").path("Items").path("password").asString())
          .isEqualTo("hunter2");
      assertThat(etcd.etcdctl("get", "--prefix", "davit/"))
          .contains(allocation)
          .doesNotContain("hunter2");
      member.submit(JOB.replace("web", "other"));
      member.awaitAllocation("other", "running");
      assertThat(member.get("/v1/job/web/allocations")).hasSize(1);
      assertThat(tasks)
          .filteredOn(task -> task.pid() != alone.command().pid())
          .isNotEmpty()
          .allMatch(ProcessHandle::isAlive);
    }
  }

  private Command restore() throws IOException {
    return sandbox.davit(
        "snapshot", "restore", "-config=agent.hcl", "-data-dir=" + sandbox.dataDir(), "state.snap");
  }
}
