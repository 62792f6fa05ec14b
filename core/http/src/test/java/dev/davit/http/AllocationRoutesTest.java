package dev.davit.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.store.AllocationStatus;
import dev.davit.store.Table;
import dev.davit.store.TaskEvent;
import dev.davit.store.TaskStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class AllocationRoutesTest extends ServedApi {
  private String id;

  @BeforeEach
  void place() {
    String network = "\"Networks\": [{\"ReservedPorts\": [{\"Label\": \"db\", \"Value\": 5432}]}],";
    client.put("/v1/jobs", job("j", network)).json();
    id = firstAllocation();
  }

  @Test
  void showsItsJobResourcesAndLastTenEvents() {
    Instant time = Instant.ofEpochSecond(5, 7);
    List<TaskEvent> events =
        IntStream.range(0, 12)
            .mapToObj(code -> Map.of("exit_code", "" + code, "kill_timeout", "1.5s"))
            .map(details -> new TaskEvent("Terminated", time, "ended", false, details))
            .toList();
    TaskStatus task =
        new TaskStatus(TaskStatus.Phase.RUNNING, false, 2, time, null, null, events, 12, List.of());
    put(
        Table.STATUSES,
        new AllocationStatus(id, AllocationStatus.Phase.RUNNING, "", Map.of("t", task), time));

    JsonNode allocation = client.get("/v1/allocation/" + id).json();
    assertThat(allocation.get("ClientStatus").asString()).isEqualTo("running");
    assertThat(allocation.at("/Job/TaskGroups/0/Name").asString()).isEqualTo("g");
    assertThat(allocation.at("/TaskResources/t/MemoryMB").asInt()).isEqualTo(300);
    assertThat(allocation.at("/AllocatedResources/Shared/Ports/0/Value").asInt()).isEqualTo(5432);
    JsonNode shown = allocation.at("/TaskStates/t/Events");
    assertThat(shown).hasSize(10);
    assertThat(shown.at("/0/ExitCode").asInt()).isEqualTo(2);
    assertThat(shown.at("/0/Time").asLong()).isEqualTo(5_000_000_007L);
    assertThat(shown.at("/0/KillTimeout").asLong()).isEqualTo(1_500_000_000L);
    assertThat(client.get("/v1/allocations?prefix=" + id.substring(0, 4)).json()).hasSize(1);
    assertThat(client.get("/v1/allocations?prefix=z").json()).isEmpty();
  }

  @Test
  void describesTheNodeAndWhereToReachIt() {
    assertThat(client.get("/v1/nodes").json().at("/0/Status").asString()).isEqualTo("ready");
    String self = client.get("/v1/agent/self").json().at("/stats/client/node_id").asString();
    assertThat(client.get("/v1/node/" + self).json().get("HTTPAddr").asString())
        .isEqualTo("127.0.0.1:" + client.server().getPort());
  }

  @Test
  void unknownIdsAreNotFound() {
    for (String path :
        List.of("allocation/x", "evaluation/x", "node/x", "client/allocation/x/stats")) {
      client.get("/v1/" + path).isRefused(404, "not found", "x");
    }
  }

  @Test
  void signalsRestartsAndMeasures() {
    String path = "/v1/client/allocation/" + id;
    client.put(path + "/signal", "{\"Task\": \"t\", \"Signal\": \"hup\"}").json();
    client.put(path + "/restart", "{\"TaskName\": \"\", \"AllTasks\": false}").json();
    client.put(path + "/signal", "{\"Signal\": \"SIGNOPE\"}").isRefused(400, "SIGNOPE");
    client.put(path + "/restart", "{\"TaskName\": \"u\"}").isRefused(400, "\"u\"");
    client.put(path + "/restart", "{\"AllTasks\": true}").isRefused(400, "AllTasks");
    assertThat(node.requests).containsExactly("SIGHUP t", "restart ");

    String memory = client.get(path + "/stats").json().at("/ResourceUsage/MemoryStats").toString();
    assertThat(memory).contains("\"RSS\":30000000000,", "\"Measured\":[\"RSS\"]");
    node.running = false;
    client.put(path + "/restart", "").isRefused(409, "not running");
  }

  @Test
  void sendsLogsPlainOrFramed() throws IOException {
    String logs = "/v1/client/fs/logs/" + id + "?task=t&type=stdout";
    assertThat(client.get(logs).text()).isEmpty();
    Path folder = Files.createDirectory(dataDir.resolve("logs"));
    Files.writeString(folder.resolve("t.stdout.3"), "abc");
    Files.writeString(folder.resolve("t.stdout.4"), "def");
    assertThat(client.get(logs + "&plain=true&offset=1").text()).isEqualTo("bcdef");
    assertThat(client.get(logs + "&follow=false&origin=end&offset=4").text())
        .isEqualTo(
            """
            {"Data":"Yw==","File":"logs/t.stdout.3","Offset":3}\
            {"Data":"ZGVm","File":"logs/t.stdout.4","Offset":3}\
            """);
    client.get(logs + "&follow=true").isRefused(400, "follow");
    client.get(logs.replace("stdout", "both")).isRefused(400, "stdout or stderr");
    client.get(logs.replace("task=t", "task=../t")).isRefused(400, "unknown task");
  }

  @Test
  void refusesALogThatIsALink() throws IOException {
    Path marker = Files.writeString(dataDir.resolve("marker"), "private");
    Path folder = Files.createDirectory(dataDir.resolve("logs"));
    Files.writeString(folder.resolve("t.stdout.0"), "abc");
    Files.createSymbolicLink(folder.resolve("t.stdout.1"), marker);
    client
        .get("/v1/client/fs/logs/" + id + "?task=t&type=stdout&plain=true")
        .isRefused(409, "links are not followed");
  }
}
