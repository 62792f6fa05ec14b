package dev.davit.it.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.it.process.AgentProcess;
import dev.davit.it.process.Command;
import dev.davit.it.process.JobFiles;
import dev.davit.it.process.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import tools.jackson.databind.JsonNode;

/** One agent for all the tests of a class, and its shell. */
final class SharedAgent implements BeforeAllCallback, AfterAllCallback {
  static final String SMALL = "resources {\n cpu = 10\n memory = 10\n}\n";

  final Sandbox sandbox = new Sandbox();
  AgentProcess process;

  @Override
  public void beforeAll(ExtensionContext context) throws Exception {
    sandbox.beforeEach(context);
    process = AgentProcess.start(sandbox, AgentProcess.RAW_EXEC);
  }

  @Override
  public void afterAll(ExtensionContext context) throws Exception {
    try {
      purgeJobs();
      process.command().signal("TERM").exitsWith(0);
    } finally {
      sandbox.afterEach(context);
    }
  }

  /** The sandbox could not clear away a task whose hook comes from the deploy folder. */
  private void purgeJobs() throws Exception {
    for (JsonNode job : process.get("/v1/jobs")) {
      String path = "/v1/job/" + job.path("ID").asString() + "?purge=true";
      process.call("DELETE", path, "", process.token());
    }
    Command.patiently()
        .untilAsserted(() -> assertThat(process.dataDir().resolve("alloc")).isEmptyDirectory());
  }

  /** Finds the agent by {@code DAVIT_DATA_DIR}. */
  ProcessBuilder finding(ProcessBuilder builder) {
    builder.environment().put("DAVIT_DATA_DIR", process.dataDir().toString());
    return builder;
  }

  Command davit(String... arguments) throws IOException {
    return sandbox.start(finding(sandbox.davitCommand(arguments)));
  }

  /** The output of a command that must succeed. */
  String shell(String command) throws Exception {
    return davit("shell", "-c", command).exitsWith(0).stdout();
  }

  /** Pipes commands in. */
  Command script(String... lines) throws IOException {
    Path input = Files.createTempFile(sandbox.path(""), "input", ".gosh");
    Files.writeString(input, String.join("\n", lines));
    return sandbox.start(finding(sandbox.davitCommand("shell")).redirectInput(input.toFile()));
  }

  void submit(String id, String job) throws Exception {
    process.submit(job.replace("job \"test\"", "job \"" + id + "\""));
  }

  /** Gives the id of the allocation, once it runs. */
  String runService(String id, String script) throws Exception {
    submit(id, JobFiles.job("service", "", JobFiles.task("t", script, SMALL)));
    return process.awaitAllocation(id, "running").path("ID").asString();
  }
}
