package dev.davit.it.process;

import static dev.davit.it.process.AgentProcess.RAW_EXEC;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Each scenario is a job with the outcome that Nomad 1.11.3 gives it. They all run at once. */
class ScenariosTest {
  private static final Path SCENARIOS =
      Sandbox.CHECKOUT.resolve("distribution/integration-tests/src/test/resources/scenarios");
  private static final JsonMapper JSON = JsonMapper.shared();
  private static final String ROOMY =
      "client {\n cpu_total_compute = 100000\n memory_total_mb = 100000\n}\n";

  @RegisterExtension final Sandbox sandbox = new Sandbox();

  private AgentProcess agent;

  @Test
  void jobsEndAsTheyDoOnNomad() throws Exception {
    agent = AgentProcess.start(sandbox, RAW_EXEC + ROOMY);
    List<String> names = names();
    for (String name : names) {
      agent.submit(Files.readString(SCENARIOS.resolve(name + ".nomad")));
    }

    SoftAssertions all = new SoftAssertions();
    for (String name : names) {
      JsonNode expected = JSON.readTree(SCENARIOS.resolve(name + ".expected.json"));
      all.assertThat((Object) outcome(name)).as(name).isEqualTo(expected);
    }
    all.assertThat(names).isNotEmpty();
    all.assertAll();
  }

  private static List<String> names() throws IOException {
    try (Stream<Path> files = Files.list(SCENARIOS)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(file -> file.endsWith(".nomad"))
          .map(file -> file.replace(".nomad", ""))
          .sorted()
          .toList();
    }
  }

  private JsonNode outcome(String job) throws Exception {
    Command.patiently()
        .alias(job)
        .until(() -> agent.get("/v1/job/" + job).path("Status").asString(), "dead"::equals);
    ObjectNode outcome = JSON.createObjectNode();
    for (JsonNode allocation : agent.get("/v1/job/" + job + "/allocations")) {
      ObjectNode tasks =
          outcome
              .putObject(allocation.path("Name").asString())
              .set("ClientStatus", allocation.path("ClientStatus"))
              .putObject("Tasks");
      for (String task : allocation.path("TaskStates").propertyNames()) {
        tasks.set(task, describe(allocation, task));
      }
    }
    return outcome;
  }

  private JsonNode describe(JsonNode allocation, String task) throws Exception {
    ObjectNode state = (ObjectNode) allocation.path("TaskStates").path(task);
    List<String> events = state.path("Events").valueStream().map(ScenariosTest::describe).toList();
    String stdout = events.contains("Started") ? agent.stdout(allocation, task) : "";
    List<String> lines = stdout.isEmpty() ? List.of() : List.of(stdout.split("(?<=\n)"));
    return state
        .retain("State", "Failed", "Restarts")
        .set("Events", JSON.valueToTree(events))
        .set("Stdout", JSON.valueToTree(lines));
  }

  private static String describe(JsonNode event) {
    String type = event.path("Type").asString();
    return type.equals("Terminated")
        ? "Terminated exit=%s signal=%s".formatted(event.path("ExitCode"), event.path("Signal"))
        : type;
  }
}
