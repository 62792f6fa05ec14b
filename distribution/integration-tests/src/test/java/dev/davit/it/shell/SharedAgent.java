package dev.davit.it.shell;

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
    sandbox.afterEach(context);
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
