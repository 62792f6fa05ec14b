package dev.davit.it.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.it.process.Command;
import dev.davit.it.process.JobFiles;
import dev.davit.it.process.SharedAgent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

class WhyTest {
  @RegisterExtension static final SharedAgent AGENT = new SharedAgent();

  private static final String NO_RESTART = "restart { attempts = 0 }\n";

  @BeforeAll
  static void installTheGate() throws Exception {
    AGENT.shell("install " + GateHook.writeBundle(AGENT.sandbox.path("gate.jar"), "1.0.0"));
  }

  private static String awaitWhy(String name, String pattern) {
    Command.patiently().untilAsserted(() -> assertThat(why(name)).containsPattern(pattern));
    return why(name);
  }

  private static String why(String name) {
    try {
      return AGENT.process.get("/v1/why/" + name).path("Text").asString();
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }

  private static String task(String name, String script, String more) {
    return JobFiles.task(name, script, SharedAgent.SMALL + more);
  }

  private static String gate(Path file) {
    return "hook \"gate\" { file = \"" + file + "\" }\n";
  }

  @Test
  void namesTheConstraintInTheSameWordsEverywhere() throws Exception {
    AGENT.submit(
        "picky/one",
        JobFiles.batch(
            "true", "constraint {\n attribute = \"${attr.kernel.name}\"\n value = \"plan9\"\n}"));
    String text = awaitWhy("picky/one", "cannot be placed.*attr.kernel.name.*plan9") + "\n";
    assertThat(AGENT.davit("why", "picky/one").exitsWith(0).stdout()).isEqualTo(text);
    assertThat(AGENT.shell("davit:why pick")).isEqualTo(text);
  }

  @Test
  void givesTheExitCodeAndTheLastLinesOfStderr() throws Exception {
    AGENT.submit(
        "crash",
        JobFiles.batch(
            "seq 101 120 >&2; printf 'disk \\033]0;x\\007full\\n' >&2; exit 3", SharedAgent.SMALL));
    String id = AGENT.process.awaitAllocation("crash", "failed").path("ID").asString();
    Command.patiently().untilAsserted(() -> assertThat(why(id)).hasLineCount(8));
    assertThat(AGENT.davit("why", id.substring(0, 6)).exitsWith(0).stdout())
        .contains(
            "has failed",
            "Exit code 3",
            "allows no restart",
            "| 117\n",
            "| disk ?]0;x?full\n",
            "No replacement")
        .doesNotContain("| 116")
        .hasLineCount(8);
    JsonNode job = AGENT.process.get("/v1/why/crash");
    assertThat(job.path("Kind").asString()).isEqualTo("job");
    assertThat(job.at("/Reasons/0/AllocID").asString()).isEqualTo(id);
    assertThat(job.at("/Reasons/0/Task").asString()).isEqualTo("t");
    assertThat(job.at("/Reasons/0/Stderr")).hasSize(5);
  }

  @Test
  void saysWhenATaskStartsAgainAndKeepsManyAllocationsShort() throws Exception {
    AGENT.submit(
        "flaky",
        JobFiles.job(
            "service",
            "count = 5\nupdate { max_parallel = 0 }\nrestart {\n attempts = 2\n delay = \"5m\"\n interval = \"1h\"\n}",
            task("t", "echo no database >&2; exit 7", "")));
    String text =
        awaitWhy(
            "flaky",
            "(?s)(Exit code 7. It starts again in [456]m.*?no database.*){3}2 more allocations");
    assertThat(text).hasLineCount(8);
  }

  @Test
  void saysWhenAReplacementIsDue() throws Exception {
    String later =
        "reschedule {\n attempts = 1\n delay = \"10m\"\n interval = \"1h\"\n delay_function = \"constant\"\n unlimited = false\n}";
    AGENT.submit("later", JobFiles.job("batch", NO_RESTART + later, task("t", "exit 1", "")));
    awaitWhy("later", "reschedule policy replaces it in (9|10)m");
  }

  @Test
  void namesTheHookThatBlocksAndThenItsStoppedBundle() throws Exception {
    Path gate = AGENT.sandbox.path("open");
    AGENT.submit(
        "gated",
        JobFiles.job(
            "service",
            "",
            task("init", "true", gate(gate) + "lifecycle { hook = \"prestart\" }")
                + task("t", "sleep 600", "")));
    assertThat(
            awaitWhy(
                "gated",
                "Task \"init\" has waited \\d+m?s for prestart of the hook \"gate\" \\(bundle example.gate 1.0.0\\)"))
        .contains("Task \"t\" waits for the prestart task \"init\"");

    AGENT.shell("stop example.gate");
    try {
      awaitWhy("gated", "has waited \\S+ for \"gate\": its bundle example.gate 1.0.0 is stopped");
      AGENT.submit("queued", JobFiles.batch("true", SharedAgent.SMALL + gate(gate)));
      awaitWhy("queued", "\"gate\": its bundle example.gate 1.0.0 is stopped");
    } finally {
      AGENT.shell("start example.gate");
    }
    Files.createFile(gate);
    Command.patiently()
        .untilAsserted(
            () -> assertThat(why("gated")).contains("1 allocation running").doesNotContain("Task"));
  }

  @Test
  void namesTheBundleOfAMissingDriver() throws Exception {
    AGENT.shell("stop dev.davit.driver.exec");
    try {
      AGENT.submit("driverless", JobFiles.batch("true", SharedAgent.SMALL));
      awaitWhy("driverless", "\"raw_exec\": its bundle dev.davit.driver.exec \\S+ is stopped");
    } finally {
      AGENT.shell("start dev.davit.driver.exec");
    }
    AGENT.process.awaitAllocation("driverless", "complete");
    // Its hooks clean up after it has ended, and are named until then.
    awaitWhy("driverless", "Nothing is waiting, and nothing has failed\\.$");
  }

  @Test
  void saysWhatADeploymentWaitsFor() throws Exception {
    String update = "update {\n canary = 1\n health_check = \"manual\"\n}";
    AGENT.submit("rolling", JobFiles.job("service", update, task("t", "sleep 600", "")));
    awaitWhy(
        "rolling", "Group \"g\" has 0 of 1 allocation healthy, and fails unless .* in (9|10)m");
    AGENT.submit("rolling", JobFiles.job("service", update, task("t", "sleep 601", "")));
    awaitWhy("rolling", "Group \"g\" has 0 of 1 canary healthy");
  }

  @Test
  void saysWhenAPeriodicJobLaunchesAndHowItsLatestChildFared() throws Exception {
    String job = JobFiles.batch("exit 4", SharedAgent.SMALL);
    AGENT.submit("yearly", job.replace("group ", "periodic { crons = [\"0 0 29 2 *\"] }\ngroup "));
    awaitWhy("yearly", "Its next launch is at \\d{4}-02-29T00:00:00Z");
    AGENT.submit(
        "ticking", job.replace("group ", "periodic { crons = [\"* * * * * * *\"] }\ngroup "));
    awaitWhy("ticking", "latest child");
    AGENT.process.call("DELETE", "/v1/job/ticking", "", AGENT.process.token());
    awaitWhy(
        "ticking",
        "(?s)was stopped.*latest child: Job \"ticking/periodic-\\d+\" is dead.*Exit code 4");
  }

  @Test
  void refusesUnknownAndAmbiguousNamesAndCallersWithoutAToken() throws Exception {
    for (String id : List.of("twin", "twin-a", "twin-b")) {
      AGENT.submit(id, JobFiles.batch("true", SharedAgent.SMALL));
    }
    assertThat(why("twin")).startsWith("Job \"twin\"");
    assertThat(AGENT.davit("why", "twin-").exitsWith(1).stderr())
        .contains("job \"twin-a\", job \"twin-b\"");
    assertThat(AGENT.davit("why", "nobody").exitsWith(1).stderr())
        .contains("no job or allocation matches \"nobody\"");
    assertThat(AGENT.process.call("GET", "/v1/why/twin", "", "").statusCode()).isEqualTo(403);
    assertThat(
            AGENT
                .process
                .call("GET", "/v1/why/twin?namespace=other", "", AGENT.process.token())
                .statusCode())
        .isEqualTo(404);
  }
}
