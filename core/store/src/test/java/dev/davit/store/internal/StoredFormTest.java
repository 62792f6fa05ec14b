package dev.davit.store.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.AssignedDevice;
import dev.davit.api.AssignedPort;
import dev.davit.api.Device;
import dev.davit.api.HostNetwork;
import dev.davit.api.HostVolume;
import dev.davit.api.data.Data;
import dev.davit.api.job.Job;
import dev.davit.store.AccessToken;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationRecord.Lineage;
import dev.davit.store.AllocationRecord.Reschedule;
import dev.davit.store.AllocationStatus;
import dev.davit.store.Deployment;
import dev.davit.store.Evaluation;
import dev.davit.store.Health;
import dev.davit.store.JobKey;
import dev.davit.store.JobRecord;
import dev.davit.store.JobVersion;
import dev.davit.store.Member;
import dev.davit.store.Namespace;
import dev.davit.store.NodePool;
import dev.davit.store.NodeRecord;
import dev.davit.store.NodeRecord.Amounts;
import dev.davit.store.NodeState;
import dev.davit.store.PluginRecord;
import dev.davit.store.ScalingHistory;
import dev.davit.store.Sealed;
import dev.davit.store.Table;
import dev.davit.store.TaskEvent;
import dev.davit.store.TaskStatus;
import dev.davit.store.Turn;
import dev.davit.store.Unplaced;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

/**
 * A field's name is part of the format, and shows only if its sample is not empty, zero or false. A
 * released fixture never changes: add another.
 */
class StoredFormTest {
  private static final Instant TIME = Instant.parse("2026-01-02T03:04:05.000000006Z");
  private static final Duration SPAN = Duration.ofMillis(1500);
  private static final JobKey JOB = new JobKey("default", "web");
  private static final Amounts AMOUNTS = new Amounts(1, 2, 3);

  @Test
  void recordsAreWrittenInTheCurrentFormat() throws IOException {
    assertThat(samples().stream().map(w -> w.row().path() + " " + new String(w.bytes(), UTF_8)))
        .containsExactlyElementsOf(fixture(Table.FORMAT));
  }

  @Test
  void formatOneIsRead() throws IOException {
    List<Object> records =
        fixture(1).stream()
            .map(line -> line.split(" ", 2))
            .map(line -> Write.decode(Row.at(line[0]), line[1].getBytes(UTF_8)))
            .toList();
    assertThat(records).isEqualTo(samples().stream().map(Write::record).toList());
  }

  @Test
  void everyTableHasASample() {
    assertThat(samples().stream().map(write -> write.row().table()).toList()).isEqualTo(Table.ALL);
  }

  private static List<String> fixture(int format) throws IOException {
    try (InputStream in = StoredFormTest.class.getResourceAsStream("/format-" + format + ".txt")) {
      return new String(in.readAllBytes(), UTF_8).lines().toList();
    }
  }

  static List<Write> samples() {
    Job job = new Job(Data.builder().put("namespace", "default").put("id", "web").build());
    Unplaced unplaced =
        new Unplaced(1, List.of("why"), Map.of("dc1", 2), Map.of("rule", 1), Map.of("cpu", 1));
    Map<String, Set<String>> hooks = Map.of("t", Set.of("logs"));
    TaskStatus task =
        new TaskStatus(
            TaskStatus.Phase.DEAD,
            true,
            1,
            TIME,
            TIME,
            TIME,
            List.of(new TaskEvent("Terminated", TIME, "Exit 1", true, Map.of("exit_code", "1"))),
            9,
            List.of(new TaskStatus.Timing(1, "logs", "prestart", "bundle", TIME, SPAN, true)));
    Draft draft = new Draft(IndexedState.empty(1));
    putNode(draft);
    draft.put(Table.PLUGIN_RECORDS, new PluginRecord("p/k", 2, new Sealed("0a", "AAAA")));
    draft.put(Table.JOBS, new JobRecord(JOB, 1, 2, "e1", "d1", JobRecord.Status.RUNNING, TIME));
    draft.put(
        Table.EVALUATIONS,
        new Evaluation(
            "e1", JOB, 2, Evaluation.Trigger.JOB_REGISTER, "d1", TIME, Map.of("g", unplaced)));
    draft.put(Table.JOB_VERSIONS, new JobVersion(job, 2, TIME, true, true, Map.of("g", hooks)));
    draft.put(
        Table.ALLOCATIONS,
        new AllocationRecord(
            "a1",
            JOB,
            2,
            "g",
            1,
            "n1",
            AllocationRecord.Desired.STOP,
            "why",
            List.of(AssignedPort.of("http", "127.0.0.1", 80).mappedTo(8080).ownedBy("t")),
            hooks,
            TIME,
            "e1",
            AMOUNTS,
            Map.of("t", List.of(0)),
            List.of(AssignedDevice.of("p", Device.of("v", "gpu", "m", "0"), "t")),
            new Lineage(
                "a0",
                "a2",
                List.of(new Reschedule(TIME, "a0", "n1", SPAN)),
                TIME,
                AllocationRecord.Cause.DRAIN,
                "a0"),
            new AllocationRecord.Rollout("d1", true, new Health("d1", true, TIME)),
            new AllocationRecord.Absence(TIME, true)));
    draft.put(
        Table.STATUSES,
        new AllocationStatus(
            "a1",
            AllocationStatus.Phase.FAILED,
            "why",
            Map.of("t", task),
            TIME,
            new Health("d1", false, TIME),
            List.of("why"),
            AllocationStatus.Teardown.OWED,
            TIME));
    Deployment.Progress progress =
        new Deployment.Progress(
            true, true, SPAN, 1, true, TIME, new Deployment.Tally(3, 2, 1, 1, List.of("a1")));
    draft.put(
        Table.DEPLOYMENTS,
        new Deployment(
            "d1", JOB, 2, Deployment.Status.PAUSED, "why", Map.of("g", progress), TIME, TIME));
    draft.put(
        Table.SCALING,
        new ScalingHistory(
            JOB,
            List.of(
                new ScalingHistory.Event(
                    "g",
                    TIME,
                    1,
                    Optional.of(3),
                    "why",
                    true,
                    Data.of(Map.of("by", "me")),
                    "e1"))));
    draft.put(Table.NAMESPACES, new Namespace("shop", "what", Map.of("team", "a")));
    draft.put(Table.NODE_POOLS, new NodePool("gpu", "what", Map.of("team", "a")));
    draft.put(
        Table.TOKENS, new AccessToken("f0", "t1", "ci", "read", Set.of("shop"), TIME, TIME, "e0"));
    draft.put(Table.MEMBERS, new Member("n1", "s1", 4646, true));
    draft.put(Table.TURNS, new Turn("scheduler", 7));
    return List.copyOf(draft.writes().values());
  }

  private static void putNode(Draft draft) {
    draft.put(
        Table.NODES,
        new NodeRecord(
            "n1",
            "one",
            "dc1",
            "default",
            "big",
            "127.0.0.1",
            Map.of("kernel.name", "linux"),
            Map.of("rack", "r1"),
            AMOUNTS,
            Amounts.NONE,
            4,
            new NodeRecord.Ports(20000, 32000, Set.of(22)),
            Map.of(
                "raw_exec",
                new NodeRecord.PluginStatus(
                    true,
                    true,
                    "off",
                    List.of(Device.of("v", "gpu", "m", "0").withAttributes(Map.of("a", "b"))),
                    List.of(HostVolume.of("v", Path.of("/v")).readOnly()),
                    List.of(HostNetwork.of("lan", "eth1", "192.0.2.1", Set.of(22))),
                    true))));
    NodeState.Drain drain =
        new NodeState.Drain(
            NodeState.Drain.Stage.DRAINING, TIME, TIME, TIME, true, Map.of("by", "me"));
    draft.put(
        Table.NODE_STATES,
        new NodeState(
            "n1",
            NodeState.Status.DOWN,
            TIME,
            true,
            drain,
            List.of(new NodeState.Event(TIME, "Drain", "why"))));
  }
}
