package dev.davit.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.store.AllocationStatus;
import dev.davit.store.Table;
import dev.davit.store.TaskEvent;
import dev.davit.store.TaskStatus;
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

    assertThat(node.requests).containsExactly("SIGHUP t", "restart ");

    String memory = client.get(path + "/stats").json().at("/ResourceUsage/MemoryStats").toString();
    assertThat(memory).contains("\"RSS\":30000000000,", "\"Measured\":[\"RSS\"]");
    String cpu = client.get(path + "/stats").json().at("/ResourceUsage/CpuStats").toString();
    assertThat(cpu).contains("\"TotalTicks\":36.0,", "\"Measured\":[\"Percent\"]");
    node.running = false;
    client.put(path + "/restart", "").isRefused(409, "not running");
  }

  @Test
  void restartsAllTasksOnlyWhileNoneHasEnded() {
    String path = "/v1/client/allocation/" + id + "/restart";
    report(TaskStatus.Phase.RUNNING);
    client.put(path, "{\"AllTasks\": true}").json();
    report(TaskStatus.Phase.DEAD);
    client.put(path, "{\"AllTasks\": true}").isRefused(409, "has ended");
    assertThat(node.requests).containsExactly("restart ");
  }

  private void report(TaskStatus.Phase phase) {
    TaskStatus task = new TaskStatus(phase, false, 0, null, null, null, List.of(), 0, List.of());
    put(
        Table.STATUSES,
        new AllocationStatus(id, AllocationStatus.Phase.RUNNING, "", Map.of("t", task), now));
  }
}
