package dev.davit.it.process;

import static dev.davit.it.process.AgentProcess.RAW_EXEC;
import static dev.davit.it.process.JobFiles.task;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

/**
 * Kills the agent just before and just after each journal write of a job's life, one point per
 * life.
 */
class CrashTest {
  @RegisterExtension final Sandbox sandbox = new Sandbox();

  private Path countdown;
  private Path library;
  private AgentProcess agent;
  private int crashes;

  @Test
  void noCrashDoublesATaskOrLeavesAnythingBehind() throws Exception {
    countdown = sandbox.path("countdown");
    library = compileLibrary();
    startAgent();

    for (int point = 0; !Files.exists(countdown); point++) {
      Files.write(countdown, new byte[point]);
      liveOnce("life-" + point);
    }

    assertThat(crashes).as("points at which the agent was killed").isGreaterThan(20);
  }

  /** One task ends by itself; the other, with a child in another session, is stopped. */
  private void liveOnce(String id) throws Exception {
    Path starts = sandbox.write(id, "");
    String job =
        JobFiles.job(
                "service",
                "",
                task("init", "echo init >>" + starts, "lifecycle { hook = \"prestart\" }")
                    + task("main", "setsid sleep 600 & echo main >>" + starts + "; wait", ""))
            .replace("\"test\"", "\"" + id + "\"");

    despiteCrashes(() -> agent.submit(job) != null);
    despiteCrashes(() -> isRunning(id) && Files.readString(starts).contains("main"));
    despiteCrashes(() -> purge(id));
    despiteCrashes(this::nothingIsLeft);

    assertThat(starts).as(id).hasContent("init\nmain");
  }

  private boolean isRunning(String id) throws Exception {
    JsonNode allocation = agent.get("/v1/job/" + id + "/allocations").path(0);
    assertThat(allocation.findValues("Restarts")).as(id).allMatch(count -> count.asInt() == 0);
    return allocation.at("/TaskStates/main/State").asString("").equals("running");
  }

  private boolean purge(String id) throws Exception {
    agent.call("DELETE", "/v1/job/" + id + "?purge=true", "", agent.token());
    return agent.call("GET", "/v1/job/" + id, "", agent.token()).statusCode() == 404;
  }

  private boolean nothingIsLeft() throws Exception {
    try (Stream<Path> allocations = Files.list(agent.dataDir().resolve("alloc"))) {
      return allocations.findAny().isEmpty()
          && sandbox.processes().stream().allMatch(each -> each.pid() == agent.command().pid())
          && !agent.get("/v1/nodes").isEmpty();
    }
  }

  private void despiteCrashes(Callable<Boolean> done) {
    Command.patiently()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .until(
            () -> {
              if (!agent.command().isAlive()) {
                assertThat(agent.command().exitCode()).as(agent.command().stderr()).isEqualTo(137);
                crashes++;
                startAgent();
              }
              try {
                return done.call();
              } catch (IOException _) {
                return false;
              }
            });
  }

  private void startAgent() throws Exception {
    agent =
        AgentProcess.start(
            sandbox, RAW_EXEC, "env", "LD_PRELOAD=" + library, "CRASH_FILE=" + countdown);
  }

  private Path compileLibrary() throws Exception {
    try (InputStream source = getClass().getResourceAsStream("/crash.c")) {
      Files.copy(source, sandbox.path("crash.c"));
    }
    sandbox
        .start(sandbox.command("cc", "-shared", "-fPIC", "-o", "crash.so", "crash.c"))
        .exitsWith(0);
    return sandbox.path("crash.so");
  }
}
