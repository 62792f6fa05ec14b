package dev.davit.it.process;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.client.DavitClient;
import dev.davit.client.Job;
import dev.davit.client.StopOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** One agent for all the tests of a class, and its shell. */
public final class SharedAgent implements BeforeAllCallback, AfterAllCallback {
  public static final String SMALL = "resources {\n cpu = 10\n memory = 10\n}\n";

  public final Sandbox sandbox = new Sandbox();
  public AgentProcess process;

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
    for (Job job : client().inNamespace("*").jobs().list()) {
      client().inNamespace(job.namespace()).jobs().stop(job.id(), new StopOptions().purge(true));
    }
    Command.patiently()
        .untilAsserted(() -> assertThat(process.dataDir().resolve("alloc")).isEmptyDirectory());
  }

  public DavitClient client() throws IOException {
    return DavitClient.builder()
        .address("http://127.0.0.1:" + process.port())
        .token(process.token())
        .build();
  }

  /** Finds the agent by {@code DAVIT_DATA_DIR}. */
  public ProcessBuilder finding(ProcessBuilder builder) {
    builder.environment().put("DAVIT_DATA_DIR", process.dataDir().toString());
    return builder;
  }

  public Command davit(String... arguments) throws IOException {
    return sandbox.start(finding(sandbox.davitCommand(arguments)));
  }

  /** The output of a command that must succeed. */
  public String shell(String command) throws Exception {
    return davit("shell", "-c", command).exitsWith(0).stdout();
  }

  /** Pipes commands in. */
  public Command script(String... lines) throws IOException {
    Path input = Files.createTempFile(sandbox.path(""), "input", ".gosh");
    Files.writeString(input, String.join("\n", lines));
    return sandbox.start(finding(sandbox.davitCommand("shell")).redirectInput(input.toFile()));
  }

  public void submit(String id, String job) throws Exception {
    process.submit(job.replace("job \"test\"", "job \"" + id + "\""));
  }

  /** Gives the id of the allocation, once it runs. */
  public String runService(String id, String script) throws Exception {
    submit(id, JobFiles.job("service", "", JobFiles.task("t", script, SMALL)));
    return process.awaitAllocation(id, "running").path("ID").asString();
  }
}
