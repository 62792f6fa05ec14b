package dev.davit.it.felix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.EventTypes;
import dev.davit.api.driver.Command;
import dev.davit.api.driver.Execution;
import dev.davit.lifecycle.LocalNode;
import dev.davit.lifecycle.Plugins;
import dev.davit.store.AllocationStatus;
import dev.davit.store.AllocationStatus.Phase;
import dev.davit.store.JobKey;
import dev.davit.testing.Needs;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import org.junit.BeforeClass;
import org.junit.Test;
import org.osgi.framework.Bundle;

public class ExecDriverTest extends FelixAgent {
  private static final String JOB =
      """
      job "boxed" {
        type = "batch"
        group "g" {
          restart { attempts = 0 }
          reschedule { attempts = 0 }
          task "t" {
            driver = "exec"
            config {
              command = "sh"
              args    = ["-c", "%s"]
            }
            resources { memory = 32 }
          }
        }
      }
      """;

  @BeforeClass
  public static void needRoot() {
    Needs.root();
  }

  @Test
  public void aTaskRunsOnThroughASwapOfItsBundleAndAnAgentRestart() throws Exception {
    String script =
        "id -un > $NOMAD_SECRETS_DIR/who; cat /secrets/who; until [ -e /local/go ]; do sleep 0.05; done";
    JobKey job = submit(JOB.formatted(script));
    AllocationStatus running = awaitPhase(job, Phase.RUNNING);

    Plugins plugins = service(Plugins.class);
    Bundle first = bundleNamed("dev.davit.driver.exec");
    Bundle second;
    try (InputStream jar = URI.create(first.getLocation()).toURL().openStream()) {
      second = context.installBundle("second", jar);
    }
    plugins.standBy(second);
    second.start();
    plugins.takeOver(Set.of(second), Set.of(first));
    assertThat(inside(running, "ls " + dataDir)).isNotZero();
    plugins.takeOver(Set.of(first), Set.of(second));
    second.uninstall();
    stopAgent();
    startAgent();

    await("the allocation", () -> service(LocalNode.class).allocation(running.allocationId()));
    Files.createFile(local(running).directory().path().resolve("t/local/go"));
    AllocationStatus ended = awaitPhase(job, Phase.COMPLETE);
    assertThat(stdout(ended, "t")).isEqualTo("nobody\n");
    assertThat(eventTypes(ended.tasks().get("t"))).containsOnlyOnce(EventTypes.STARTED);
  }

  @Test
  public void anOutOfMemoryKillReachesTheTasksEvents() {
    AllocationStatus status =
        awaitPhase(submit(JOB.formatted("exec dd if=/dev/zero of=/dev/null bs=64M")), Phase.FAILED);

    assertThat(status.tasks().get("t").events())
        .anyMatch(event -> "true".equals(event.details().get("oom_killed")));
  }

  private int inside(AllocationStatus status, String script) throws Exception {
    try (Execution execution = local(status).exec("t", Command.of(List.of("sh", "-c", script)))) {
      return execution
          .await(OutputStream.nullOutputStream(), OutputStream.nullOutputStream())
          .code();
    }
  }
}
