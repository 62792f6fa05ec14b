package dev.davit.it.releases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.it.process.AgentProcess;
import dev.davit.it.process.Command;
import dev.davit.it.process.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** What each release has stored still opens, and the plugin compiled against it still works. */
class ReleasesTest {
  private static final String RELEASES = "dev.davit.it.releases.Release#all";
  private static final String FIRST_START =
      "start 1 of [-0-9a-f]{36} in [-0-9a-f]{36}: hello shell hunter2 keep it\n";

  @RegisterExtension final Sandbox sandbox = new Sandbox();

  @ParameterizedTest
  @MethodSource(RELEASES)
  void itsDataFolderOpensAndItsTasksComeBack(Release release) throws Exception {
    unpack(release);
    AgentProcess agent = AgentProcess.start(sandbox, release.text("agent.hcl"));

    JsonNode web = agent.awaitAllocation("web", "running");
    String first = agent.stdout(web, "shell").lines().findFirst().orElseThrow() + "\n";
    assertThat(first).matches(FIRST_START);
    awaitOutput(agent, web, "shell", first + first.replace("start 1", "start 2"));
    agent.put(
        "/v1/client/allocation/" + web.path("ID").asString() + "/signal",
        Map.of("Task", "file", "Signal", "SIGHUP"));
    awaitOutput(agent, web, "file", "launched: the handle of file\nsignal 1: the handle of file\n");

    Answers.compare(agent, release.file("store-answers.json"), _ -> false);
    Answers.compare(agent, release.file("node-answers.json"), _ -> false);
    assertTokenMayOnlyRead(release, agent);
    assertThat(agent.get("/v1/allocations")).hasSize(3);

    agent.delete("/v1/job/web");
    agent.awaitAllocation("web", "complete");
    String record = "/v1/sample/record/" + web.path("ID").asString();
    Command.patiently()
        .until(() -> agent.call("GET", record, "", agent.token()).statusCode() == 404);
    assertThat(agent.command().stderr()).doesNotContain("ERROR");
  }

  @ParameterizedTest
  @MethodSource(RELEASES)
  void itsSnapshotRestoresOnANewNodeWhereItsPluginInstallsAndRuns(Release release)
      throws Exception {
    unpack(release, "./cluster.key");
    sandbox
        .davit(
            "snapshot",
            "restore",
            "-data-dir=" + sandbox.dataDir(),
            release.file("state.snap").toString())
        .exitsWith(0);
    Path deploy = Files.createDirectory(sandbox.dataDir().resolve("deploy"));
    Files.setPosixFilePermissions(deploy, PosixFilePermissions.fromString("rwx------"));
    Files.copy(release.file("sample.jar"), deploy.resolve("sample.jar"));
    AgentProcess agent = AgentProcess.start(sandbox, release.text("agent.hcl"));

    Command.patiently()
        .untilAsserted(
            () ->
                assertThat(agent.get("/v1/job/web/allocations"))
                    .as("the replacement for the old node's allocation")
                    .anySatisfy(it -> assertThat(agent.stdout(it, "shell")).matches(FIRST_START)));

    // A restore starts the indexes afresh.
    Answers.compare(agent, release.file("store-answers.json"), field -> field.endsWith("Index"));
    assertTokenMayOnlyRead(release, agent);

    String job = release.text("web.nomad.hcl");
    assertThatThrownBy(() -> agent.submit(job.replace("hello ${NOMAD_TASK_NAME}", "")))
        .hasMessageContaining("The sample wants a greeting");
    assertThat(agent.command().stderr()).doesNotContain("ERROR");
  }

  private void unpack(Release release, String... only) throws Exception {
    Files.createDirectory(sandbox.dataDir());
    ProcessBuilder tar =
        sandbox.command(
            "tar",
            "-C",
            "data",
            "--no-same-owner",
            "-xpzf",
            release.file("data.tar.gz").toString());
    tar.command().addAll(List.of(only));
    sandbox.start(tar).exitsWith(0);
  }

  private static void assertTokenMayOnlyRead(Release release, AgentProcess agent) throws Exception {
    String token = release.text("read.token").strip();
    assertThat(agent.call("GET", "/v1/job/web", "", token).statusCode()).isEqualTo(200);
    assertThat(agent.call("DELETE", "/v1/job/web", "", token).statusCode()).isEqualTo(403);
  }

  private static void awaitOutput(
      AgentProcess agent, JsonNode allocation, String task, String text) {
    Command.patiently()
        .untilAsserted(() -> assertThat(agent.stdout(allocation, task)).isEqualTo(text));
  }
}
