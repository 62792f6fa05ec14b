package dev.davit.it.packages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.it.process.AgentProcess;
import dev.davit.it.process.Command;
import dev.davit.it.process.Sandbox;
import dev.davit.testing.Needs;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

class PackagesTest {
  private static final String JOB =
      """
      job "steady" {
        task "t" {
          driver = "raw_exec"
          config {
            command = "sh"
            args    = ["-c", "echo $$; exec sleep 600"]
          }
        }
      }
      """;

  @RegisterExtension final Sandbox sandbox = new Sandbox();

  @Test
  void theArchiveRunsReadOnlyThroughALinkAsAnyUser() throws Exception {
    Path home = Built.unpack(sandbox);
    Files.createSymbolicLink(sandbox.path("link"), home.resolve("bin/davit"));

    assertThat(asOrdinaryUser("./link", "version").exitsWith(0).stdout())
        .isEqualTo("Davit " + Built.VERSION + "\n");
    assertThat(asOrdinaryUser("./link", "doctor").exitsWith(0).stdout())
        .contains(" in " + home + "\n")
        .containsPattern("(?m)^tasks +yes")
        .containsPattern("(?m)^raw_exec driver +yes")
        .containsPattern("(?m)^exec driver +no .*root")
        .containsPattern("(?m)^docker driver +no .*Start Docker")
        .containsPattern("(?m)^bridge networks +no +run the agent as root")
        .containsPattern("(?m)^quick start +no .*lib/archive-classes");
    assertThat(sandbox.temporaryFiles()).isEmpty();
  }

  @Test
  void theUnitsCommandStartsAnAgentWhoseRestartLeavesTasksRunning() throws Exception {
    Needs.that(Files.isExecutable(Path.of("/usr/bin/dpkg-deb")), "dpkg-deb");
    sandbox
        .start(sandbox.command("dpkg-deb", "--extract", Built.file(".deb").toString(), "system"))
        .exitsWith(0);
    Properties unit = new Properties();
    try (Reader text =
        Files.newBufferedReader(sandbox.path("system/usr/lib/systemd/system/davit.service"))) {
      unit.load(text);
    }
    assertThat(unit).containsEntry("KillMode", "process").containsEntry("Delegate", "yes");

    AgentProcess before = start(unit);
    before.submit(JOB);
    JsonNode allocation = before.awaitAllocation("steady", "running");
    String pid = Command.patiently().until(() -> before.stdout(allocation, "t"), this::isPid);
    before.command().signal("TERM").exitsWith(0);
    AgentProcess after = start(unit);

    ProcessHandle task = ProcessHandle.of(Long.parseLong(pid.strip())).orElseThrow();
    assertThat(after.stdout(allocation, "t")).isEqualTo(pid);
    after.delete("/v1/job/steady");
    after.awaitAllocation("steady", "complete");
    assertThat(task.isAlive()).isFalse();
  }

  private boolean isPid(String output) {
    return output.matches("\\d+\n");
  }

  private AgentProcess start(Properties unit) throws Exception {
    int port = AgentProcess.freePort();
    sandbox.write(
        "system/etc/davit.d/test.hcl",
        """
        data_dir = "%s"
        ports { http = %d }
        client { network_interface = "lo" }
        plugin "exec" {
          config { cgroup_parent = "" }
        }
        """
                .formatted(sandbox.dataDir(), port)
            + AgentProcess.RAW_EXEC);
    String[] words = unit.getProperty("ExecStart").replaceAll("(^| )/", "$1system/").split(" ");
    Command agent = sandbox.start(sandbox.command(words)).awaitStderr("has started");
    return new AgentProcess(agent, port, sandbox.dataDir());
  }

  private Command asOrdinaryUser(String... words) throws Exception {
    ProcessBuilder builder = sandbox.command(words);
    if (Needs.isRoot()) {
      Needs.that(Files.isExecutable(Path.of("/usr/bin/setpriv")), "setpriv");
      builder
          .command()
          .addAll(0, List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
    }
    return sandbox.start(builder);
  }
}
