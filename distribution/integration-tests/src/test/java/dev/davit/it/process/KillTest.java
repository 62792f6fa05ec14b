package dev.davit.it.process;

import static dev.davit.it.process.AgentProcess.RAW_EXEC;
import static dev.davit.it.process.JobFiles.batch;
import static dev.davit.it.process.JobFiles.job;
import static dev.davit.it.process.JobFiles.task;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What becomes of tasks when their agent or their shim is killed. */
class KillTest {
  private static final String QUICK_RESTARTS = "restart {\n attempts = 5\n delay = \"1ms\"\n}";

  @RegisterExtension final Sandbox sandbox = new Sandbox();

  private AgentProcess agent;

  @BeforeEach
  void startAgent() throws Exception {
    agent = AgentProcess.start(sandbox, RAW_EXEC);
  }

  @Test
  void tasksThatEndWhileTheAgentIsDeadKeepTheirResultsAndDoNotRunAgain() throws Exception {
    Path runs = sandbox.write("runs", "");
    String script =
        "until [ -e %s ]; do sleep 0.02; done; echo $NOMAD_JOB_ID | tee -a %s; exit "
            .formatted(sandbox.path("gate"), runs);
    agent.submit(named("good", batch(script + 0)));
    agent.submit(named("bad", batch(script + 7)));
    agent.awaitAllocation("good", "running");
    agent.awaitAllocation("bad", "running");

    agent.command().kill();
    sandbox.write("gate", "");
    Command.patiently().until(() -> Files.readAllLines(runs).size() == 2);
    startAgent();

    assertThat(agent.stdout(agent.awaitAllocation("good", "complete"), "t")).isEqualTo("good\n");
    assertThat(agent.awaitAllocation("bad", "failed").findValues("ExitCode"))
        .anyMatch(code -> code.asInt() == 7);
    assertThat(Files.readAllLines(runs)).containsExactlyInAnyOrder("good", "bad");
  }

  @Test
  void aTaskThatIsStoppedAfterTheAgentsRestartLeavesNoDescendant() throws Exception {
    agent.submit(job("service", "", task("t", family("pids"), "")));
    List<Long> family = awaitPids("pids", 1).getFirst();
    agent.awaitAllocation("test", "running");

    agent.command().kill();
    startAgent();
    assertThat(family).allMatch(KillTest::isAlive);
    agent.delete("/v1/job/test");

    assertThat(agent.awaitAllocation("test", "complete").at("/TaskStates/t/Restarts").asInt())
        .isZero();
    assertThat(family.subList(1, family.size())).noneMatch(KillTest::isAlive);
  }

  @Test
  void aKilledShimsTaskIsGoneWithItsDescendantsBeforeItIsRelaunched() throws Exception {
    Needs.root();
    String listSurvivors =
        "for pid in $(cat %s); do grep -s '^State:.[^Z]' /proc/$pid/status; done >>%s\n"
            .formatted(sandbox.write("pids", ""), sandbox.write("survivors", ""));
    agent.submit(job("service", QUICK_RESTARTS, task("t", listSurvivors + family("pids"), "")));
    long shim = awaitPids("pids", 1).getFirst().getFirst();

    ProcessHandle.of(shim).orElseThrow().destroyForcibly();

    assertThat(awaitPids("pids", 2).getLast()).allMatch(KillTest::isAlive);
    assertThat(sandbox.path("survivors")).isEmptyFile();
  }

  @Test
  void aHeavyWriterKeepsWritingThroughQuickRestartsAndTheDeathOfItsShim() throws Exception {
    String script =
        "echo $PPID >>%s; yes | head -c 30000000; echo $PPID >>%s; exec yes"
            .formatted(sandbox.path("shims"), sandbox.path("unblocked"));
    String logs = "logs {\n max_files = 2\n max_file_size = 1\n}";
    agent.submit(job("service", QUICK_RESTARTS, task("t", script, logs)));

    for (int restarts = 0; restarts < 2; restarts++) {
      awaitPids("shims", restarts + 1);
      String id = awaitRestarts(restarts).path("ID").asString();
      agent.put("/v1/client/allocation/" + id + "/restart", Map.of());
    }
    ProcessHandle.of(awaitPids("shims", 3).getLast().getFirst()).orElseThrow().destroyForcibly();

    List<Long> last = awaitPids("shims", 4).getLast();
    Command.patiently().until(() -> pids("unblocked").contains(last));
    awaitRestarts(3);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 100})
  void aRecordThatIsCutShortIsReportedAndCostsNoOtherAllocation(int length) throws Exception {
    for (String id : List.of("a", "damaged", "b")) {
      agent.submit(named(id, job("service", "", task("t", family(id), ""))));
      agent.awaitAllocation(id, "running");
    }
    String damaged = agent.awaitAllocation("damaged", "running").path("ID").asString();
    List<Long> abandoned = awaitPids("damaged", 1).getFirst();

    agent.command().kill();
    cutJournalRecord(damaged + "/state", length);
    startAgent();

    assertThat(agent.command().stderr()).contains(damaged + " is damaged");
    Command.patiently()
        .until(
            () -> agent.get("/v1/allocation/" + damaged).path("ClientStatus").asString(),
            "failed"::equals);
    assertThat(abandoned).noneMatch(KillTest::isAlive);
    for (String id : List.of("a", "b")) {
      assertThat(awaitPids(id, 1).getFirst()).allMatch(KillTest::isAlive);
      agent.delete("/v1/job/" + id);
      agent.awaitAllocation(id, "complete");
    }
  }

  private void cutJournalRecord(String key, int length) throws Exception {
    String url = "jdbc:sqlite:" + agent.dataDir().resolve("journal.db");
    try (Connection journal = DriverManager.getConnection(url);
        PreparedStatement cut =
            journal.prepareStatement(
                "UPDATE entries SET value = substr(value, 1, ?) WHERE key = ?")) {
      cut.setInt(1, length);
      cut.setString(2, key);
      assertThat(cut.executeUpdate()).isOne();
    }
  }

  /**
   * A task with a child and a daemon, which writes its shim's, its own and their pids as a line.
   */
  private String family(String file) {
    return """
        sleep 600 & child=$!
        daemon=$(setsid sh -c 'trap "" INT TERM; sleep 600 >/dev/null 2>&1 & echo $!')
        echo $PPID $$ $child $daemon >>%s
        wait
        """
        .formatted(sandbox.path(file));
  }

  private JsonNode awaitRestarts(int restarts) {
    return Command.patiently()
        .until(
            () -> agent.awaitAllocation("test", "running"),
            allocation -> allocation.at("/TaskStates/t/Restarts").asInt() == restarts);
  }

  private List<List<Long>> awaitPids(String file, int lines) {
    return Command.patiently().until(() -> pids(file), all -> all.size() == lines);
  }

  private List<List<Long>> pids(String file) throws IOException {
    return !Files.exists(sandbox.path(file))
        ? List.of()
        : Files.readAllLines(sandbox.path(file)).stream()
            .map(line -> Stream.of(line.split(" ")).map(Long::valueOf).toList())
            .toList();
  }

  private static String named(String id, String job) {
    return job.replace("job \"test\"", "job \"" + id + "\"");
  }

  /** A zombie is not: whether it has been reaped is up to this machine's first process. */
  private static boolean isAlive(long pid) {
    try {
      return !Files.readString(Path.of("/proc/" + pid + "/stat")).contains(") Z ");
    } catch (IOException _) {
      return false;
    }
  }
}
