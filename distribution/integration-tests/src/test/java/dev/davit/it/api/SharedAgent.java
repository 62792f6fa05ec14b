package dev.davit.it.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.it.process.AgentProcess;
import dev.davit.it.process.Command;
import dev.davit.it.process.Sandbox;
import dev.davit.testing.Programs;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** One agent for all the tests of a class, with Nomad's CLI pointed at it. */
final class SharedAgent implements BeforeAllCallback, AfterAllCallback {
  final Sandbox sandbox = new Sandbox();
  AgentProcess process;

  @Override
  public void beforeAll(ExtensionContext context) throws Exception {
    sandbox.beforeEach(context);
    String room = "client {\n cpu_total_compute = 100000\n memory_total_mb = 100000\n}\n";
    process = AgentProcess.start(sandbox, AgentProcess.RAW_EXEC + room);
  }

  @Override
  public void afterAll(ExtensionContext context) throws Exception {
    try {
      if (process != null) {
        assertThat(process.command().stderr()).doesNotContain("ERROR", "\tat ");
      }
    } finally {
      sandbox.afterEach(context);
    }
  }

  /** Not yet started. */
  ProcessBuilder nomadCommand(String... words) throws IOException {
    ProcessBuilder builder = sandbox.command(Programs.NOMAD.path().toString());
    builder.command().addAll(List.of(words));
    builder.environment().put("NOMAD_ADDR", "http://127.0.0.1:" + process.port());
    builder.environment().put("NOMAD_TOKEN", process.token());
    return builder;
  }

  /** Splits the line at its spaces. */
  Command start(String line) throws IOException {
    return sandbox.start(nomadCommand(line.split(" ")));
  }

  /** All that it printed, with runs of spaces made one. */
  String nomad(int exitCode, String line) throws Exception {
    Command command = start(line);
    int code = command.exitCode();
    String output = (command.stdout() + command.stderr()).replaceAll(" +", " ");
    assertThat(code).as("nomad %s%n%s", line, output).isEqualTo(exitCode);
    assertThat(output).doesNotContain("panic:");
    return output;
  }

  String nomad(String line) throws Exception {
    String output = nomad(0, line);
    assertThat(output).as(line).doesNotContain("Unexpected response", "Couldn't", "Error ");
    return output;
  }
}
