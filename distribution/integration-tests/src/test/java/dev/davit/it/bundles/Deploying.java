package dev.davit.it.bundles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.it.process.AgentProcess;
import dev.davit.it.process.Command;
import dev.davit.it.process.JobFiles;
import dev.davit.it.process.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.awaitility.core.ThrowingRunnable;
import tools.jackson.databind.JsonNode;

/** An agent of the real distribution, as one who deploys bundles to it sees it. */
record Deploying(Sandbox sandbox, AgentProcess agent) {
  private static final String ROOMY =
      "client {\n cpu_total_compute = 100000\n memory_total_mb = 100000\n}\n";

  static Deploying start(Sandbox sandbox, String configuration) throws Exception {
    return new Deploying(sandbox, AgentProcess.start(sandbox, configuration(configuration)));
  }

  static String configuration(String more) {
    return AgentProcess.RAW_EXEC + ROOMY + more;
  }

  /** In the deploy folder. */
  Path file(String name) {
    return agent.dataDir().resolve("deploy").resolve(name);
  }

  Command bundle(String... words) throws IOException {
    ProcessBuilder command = sandbox.davitCommand("bundle");
    command.command().addAll(List.of(words));
    command.environment().put("DAVIT_DATA_DIR", agent.dataDir().toString());
    return sandbox.start(command);
  }

  List<JsonNode> bundles() throws Exception {
    return agent.get("/v1/bundles").valueStream().toList();
  }

  /** The row of the bundle that runs under this name. */
  Optional<JsonNode> active(String name) throws Exception {
    return bundles().stream()
        .filter(
            row -> text(row, "SymbolicName").equals(name) && text(row, "State").equals("ACTIVE"))
        .findFirst();
  }

  /** Empty if none runs. */
  String versionOf(String name) throws Exception {
    return active(name).map(row -> text(row, "Version")).orElse("");
  }

  void awaitVersion(String name, String version) {
    awaitBundles(() -> assertThat(versionOf(name)).as(name).isEqualTo(version));
  }

  void awaitProblem(String file, String state, String... words) {
    awaitBundles(
        () ->
            assertThat(bundles())
                .filteredOn(
                    row -> text(row, "File").equals(file) && text(row, "State").equals(state))
                .anySatisfy(row -> assertThat(text(row, "Error")).contains(words)));
  }

  void awaitBundles(ThrowingRunnable assertion) {
    Command.patiently().pollInSameThread().untilAsserted(assertion);
  }

  static String text(JsonNode row, String field) {
    return row.path(field).asString("");
  }

  /** Submits a job whose one task has its name, as the hook of that name wants. */
  void submit(String name) throws Exception {
    String task = JobFiles.task(name, "echo $DIARY; exec sleep 600", "");
    agent.submit(JobFiles.job("service", "", task).replace("job \"test\"", "job \"" + name + "\""));
  }

  void run(String name) throws Exception {
    submit(name);
    agent.awaitAllocation(name, "running");
  }

  JsonNode allocationOf(String job) throws Exception {
    return agent.get("/v1/job/" + job + "/allocations").path(0);
  }

  void assertUndisturbed(String job) throws Exception {
    assertThat(agent.get("/v1/job/" + job + "/allocations")).hasSize(1);
    JsonNode task = allocationOf(job).path("TaskStates").path(job);
    assertThat(text(task, "State")).isEqualTo("running");
    assertThat(task.path("Events").valueStream().map(event -> text(event, "Type")))
        .containsOnlyOnce("Started")
        .doesNotContain("Terminated", "Restarting");
  }

  /** The sandbox could end the tasks, but would wait in vain for their hooks to clean up. */
  void removeJobs() throws Exception {
    for (JsonNode job : agent.get("/v1/jobs")) {
      agent.call("DELETE", "/v1/job/" + text(job, "ID") + "?purge=true", "", agent.token());
    }
    awaitBundles(() -> assertThat(agent.dataDir().resolve("alloc")).isEmptyDirectory());
  }

  /** What the hook of this name has written about the job of this name. */
  List<String> diary(String name) throws Exception {
    return written(name, text(allocationOf(name), "ID"));
  }

  /** The version and the settings of each of its starts. */
  List<String> starts(String name) throws IOException {
    return written(name, "starts");
  }

  private List<String> written(String hook, String file) throws IOException {
    Path path = agent.dataDir().resolve("plugins").resolve(hook).resolve(file);
    return Files.isRegularFile(path) ? Files.readAllLines(path) : List.of();
  }
}
