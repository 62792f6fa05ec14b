package dev.davit.it.credentials;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.client.DavitClient;
import dev.davit.client.Token;
import dev.davit.it.process.AgentProcess;
import dev.davit.it.process.Command;
import dev.davit.it.process.JobFiles;
import dev.davit.it.process.Sandbox;
import dev.davit.testing.Programs;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import tools.jackson.databind.JsonNode;

/** One agent for all the tests of a class. */
public final class Node implements BeforeAllCallback, AfterAllCallback {
  public final Sandbox sandbox = new Sandbox();
  public AgentProcess agent;

  private final Configurer configurer;
  private String configuration;

  /** For a configuration that names paths in the sandbox. */
  public interface Configurer {
    String configurationIn(Sandbox sandbox) throws IOException;
  }

  public Node(String configuration) {
    this(_ -> configuration);
  }

  public Node(Configurer configurer) {
    this.configurer = configurer;
  }

  @Override
  public void beforeAll(ExtensionContext context) throws Exception {
    sandbox.beforeEach(context);
    configuration = AgentProcess.RAW_EXEC + configurer.configurationIn(sandbox);
    agent = AgentProcess.start(sandbox, configuration);
  }

  @Override
  public void afterAll(ExtensionContext context) throws Exception {
    sandbox.afterEach(context);
  }

  void reloadWith(String more) throws Exception {
    configuration += more;
    sandbox.write("agent.hcl", configuration);
    agent.command().signal("HUP");
  }

  public void crashAndRestart() throws Exception {
    agent.command().kill();
    agent = AgentProcess.start(sandbox, configuration);
  }

  public void swap(String artifact) throws Exception {
    agent.swap(sandbox, artifact);
  }

  public DavitClient client() throws IOException {
    return DavitClient.builder().address(address()).token(agent.token()).build();
  }

  String token(Token.Builder description) throws IOException {
    return client().tokens().create(description.build()).secret();
  }

  public Command nomad(String... arguments) throws IOException {
    ProcessBuilder command = sandbox.command(Programs.NOMAD.path().toString());
    command.command().addAll(List.of(arguments));
    return sandbox.start(connected(command));
  }

  public Command davit(String input, String... arguments) throws IOException {
    Path file = sandbox.write("input", input);
    return sandbox.start(connected(sandbox.davitCommand(arguments)).redirectInput(file.toFile()));
  }

  private ProcessBuilder connected(ProcessBuilder command) throws IOException {
    command.environment().putAll(Map.of("NOMAD_ADDR", address(), "NOMAD_TOKEN", agent.token()));
    return command;
  }

  private String address() {
    return "http://127.0.0.1:" + agent.port();
  }

  /** Submits a service whose task t runs the script, and gives its allocation. */
  JsonNode submit(String id, String script, String moreOfTheTask) throws Exception {
    String task =
        JobFiles.task("t", script, "resources {\n cpu = 10\n memory = 10\n}\n" + moreOfTheTask);
    agent.submit(JobFiles.job("service", "", task).replace("job \"test\"", "job \"" + id + "\""));
    return Command.patiently()
        .until(() -> agent.get("/v1/job/" + id + "/allocations").path(0), JsonNode::isObject);
  }

  /** Waits for at least this many whole lines of output, and gives all. */
  List<String> lines(JsonNode allocation, int count) {
    return Command.patiently()
        .until(
            () -> {
              String output = agent.stdout(allocation, "t");
              return output.substring(0, output.lastIndexOf('\n') + 1).lines().toList();
            },
            lines -> lines.size() >= count);
  }

  /** The files of the agent's own in which the text stands. */
  List<Path> filesHolding(String text) throws IOException {
    List<Path> holding = new ArrayList<>();
    try (Stream<Path> files = Files.list(agent.dataDir())) {
      List<Path> own = files.filter(Files::isRegularFile).toList();
      assertThat(own).contains(agent.dataDir().resolve("store.db"));
      for (Path file : own) {
        if (Files.readString(file, StandardCharsets.ISO_8859_1).contains(text)) {
          holding.add(file);
        }
      }
    }
    assertThat(agent.command().stderr()).doesNotContain(text);
    return holding;
  }
}
