package dev.davit.lifecycle.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.remote.Line;
import dev.davit.store.Codec;
import dev.davit.store.JobKey;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import dev.davit.store.internal.IndexedState;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoredLinesTest {
  private static final JobKey JOB = new JobKey("default", "web");

  private IndexedState state = IndexedState.empty(1);
  private long revision = 1;

  @BeforeEach
  void register() {
    put(Table.JOBS, "'key': {'namespace': 'default', 'id': 'web'}");
    version("service", "g", 2, false);
  }

  private <T> void put(Table<T> table, String fields, Object... arguments) {
    String json = ("{'format': 1, " + fields + "}").formatted(arguments).replace('\'', '"');
    T record = Codec.decode(json.getBytes(StandardCharsets.UTF_8), table.type());
    revision++;
    state = state.with(table, table.key().apply(record), new Stored<>(record, revision, revision));
  }

  private void version(String type, String group, int count, boolean stopped) {
    put(
        Table.JOB_VERSIONS,
        "'stopped': %s, 'job': {'namespace': 'default', 'id': 'web', 'type': '%s',"
            + " 'group': [{'name': '%s', 'count': %d}]}",
        stopped,
        type,
        group,
        count);
  }

  private void allocation(String id, String desired, String lineage, boolean canary) {
    put(Table.NODES, "'id': 'of-%s'", id);
    put(
        Table.ALLOCATIONS,
        "'id': '%s', 'nodeId': 'of-%<s', 'job': {'namespace': 'default', 'id': 'web'}, 'group': 'g',"
            + " 'index': 1, 'desired': '%s', 'resources': {}, 'lineage': {%s},"
            + " 'rollout': {'deploymentId': 'd', 'canary': %s}",
        id,
        desired,
        lineage,
        canary);
  }

  private Line line() {
    return StoredLines.find(state, JOB, "a");
  }

  @Test
  void theNewestThatIsWantedHoldsIt() {
    allocation("a", "RUN", "'cause': 'LOST_NODE', 'nextId': 'b'", false);
    allocation("b", "RUN", "'originId': 'a'", false);
    allocation("unrelated", "RUN", "", false);
    assertThat(line().holder()).contains("b");

    put(Table.STATUSES, "'allocationId': 'b', 'phase': 'FAILED'");
    assertThat(line().holder()).contains("a");
    assertThat(line().isAttendedBy("b")).isFalse();
    assertThat(line().isAttendedBy("a")).isTrue();

    put(Table.NODE_STATES, "'nodeId': 'of-a', 'status': 'DOWN'");
    assertThat(line().isAttendedBy("a")).isFalse();
  }

  @Test
  void oneWhoseNodeWasPurgedAttendsToNothing() {
    allocation("a", "STOP", "'cause': 'LOST_NODE'", false);
    put(Table.STATUSES, "'allocationId': 'a', 'phase': 'RUNNING'");
    assertThat(line().isAttendedBy("a")).isTrue();

    state = state.with(Table.NODES, "of-a", null);

    assertThat(line().isAttendedBy("a")).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"DRAIN,'',true", "LOST_NODE,'',true", "OTHER,'',false", "DRAIN,changed,false"})
  void onlyOneThatLeavesItsNodeAwaitsAHolder(String cause, String next, boolean awaits) {
    allocation("a", "STOP", "'cause': '%s', 'nextId': '%s'".formatted(cause, next), false);

    assertThat(line().holder()).isEmpty();
    assertThat(line().awaitsHolder()).isEqualTo(awaits);
  }

  @ParameterizedTest
  @CsvSource({"service,g,2,true", "service,g,1,false", "service,other,2,false", "system,g,2,false"})
  void noneIsAwaitedInASlotThatWillStayEmpty(
      String type, String group, int count, boolean stopped) {
    allocation("a", "STOP", "'cause': 'DRAIN'", false);
    version(type, group, count, stopped);

    assertThat(line().awaitsHolder()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"RUNNING,true", "FAILED,false"})
  void aCanaryAwaitsOneOnlyDuringItsDeployment(String status, boolean awaits) {
    allocation("a", "STOP", "'cause': 'LOST_NODE'", true);
    put(
        Table.DEPLOYMENTS,
        "'id': 'd', 'job': {'namespace': 'default', 'id': 'web'}, 'status': '%s'",
        status);

    assertThat(line().awaitsHolder()).isEqualTo(awaits);
  }

  @Test
  void aPurgedJobAwaitsNoneThoughItsNameIsUsedAgain() {
    allocation("a", "STOP", "'cause': 'LOST_NODE'", false);
    put(Table.JOBS, "'key': {'namespace': 'default', 'id': 'web'}, 'firstVersion': 1");

    assertThat(line().awaitsHolder()).isFalse();
  }
}
