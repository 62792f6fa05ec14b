package dev.davit.hook.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.remote.Custody;
import dev.davit.api.remote.Line;
import dev.davit.api.remote.Lines;
import dev.davit.testkit.FakePluginContext;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An allocation's line is the letter that its id starts with: a2 replaces a1, and b1 does not. */
class RemoteTaskTest {
  private static final Data HANDLE = Data.EMPTY.with("arn", "one");
  private static final Lines AWAITED = new Cluster(Optional.empty(), true, Set.of());
  private static final Lines DESERTED = new Cluster(Optional.empty(), false, Set.of());

  private final FakePluginContext context = new FakePluginContext(Path.of("unused"));
  private RemoteTask hook;

  private record Cluster(Optional<String> holder, boolean awaitsHolder, Set<String> attending)
      implements Lines, Line {
    @Override
    public Optional<String> idOf(String allocationId) {
      return Optional.of(allocationId.substring(0, 1));
    }

    @Override
    public Line find(String namespace, String jobId, String lineId) {
      return new Cluster(holder.filter(id -> id.startsWith(lineId)), awaitsHolder, attending);
    }

    @Override
    public boolean isAttendedBy(String allocationId) {
      return attending.contains(allocationId);
    }
  }

  @BeforeEach
  void swap() {
    hook = new RemoteTask();
    hook.start(context);
  }

  private static Lines heldBy(String allocation) {
    return new Cluster(Optional.of(allocation), false, Set.of(allocation));
  }

  private static Lines stopping(String allocation) {
    return new Cluster(Optional.empty(), false, Set.of(allocation));
  }

  /** The view of a node that was cut off, which catches up only through a write of its own. */
  private Lines staleUntilWritten(Lines stale, Lines real) throws PluginException {
    long revision = context.records().revision();
    return new Lines() {
      @Override
      public Optional<String> idOf(String allocationId) throws PluginException {
        return real.idOf(allocationId);
      }

      @Override
      public Line find(String namespace, String jobId, String lineId) throws PluginException {
        return (context.records().revision() == revision ? stale : real)
            .find(namespace, jobId, lineId);
      }
    };
  }

  private static Custody of(String allocation, String attempt) {
    return new Custody(
        Data.of(
            Map.of(
                "namespace", "default",
                "job", "web",
                "name", "web.g[0]",
                "task", "t",
                "driver", "ecs",
                "passes_on", true,
                "attempt", attempt,
                "owner", allocation)));
  }

  private Custody running() throws PluginException {
    Custody first = hook.claim(of("a1", "first"), heldBy("a1"));
    hook.started(first.withHandle(1, HANDLE));
    return first;
  }

  @Test
  void aLateReplacementAdoptsAndTheOldOwnerLetsGo() throws Exception {
    Custody first = running();
    assertThat(hook.mayStop(first, AWAITED)).isFalse();
    assertThat(hook.condemn("ecs", AWAITED)).isEmpty();
    swap();

    Custody adopted = hook.claim(of("a2", "second"), heldBy("a2"));

    assertThat(adopted.attemptId()).isEqualTo("first");
    assertThat(adopted.handle()).isEqualTo(HANDLE);
    assertThat(adopted.previousOwner()).isEqualTo("a1");
    assertThat(adopted.epoch()).isGreaterThan(first.epoch());
    assertThat(hook.mayStop(first, heldBy("a2"))).isFalse();
    assertThat(hook.mayStop(first, stopping("a2"))).isFalse();
    assertThat(hook.mayStop(adopted, stopping("a2"))).isTrue();
  }

  @Test
  void anIntentWithNoHandleIsInherited() throws Exception {
    hook.claim(of("a1", "first"), heldBy("a1"));

    Custody adopted = hook.claim(of("a2", "second"), heldBy("a2"));

    assertThat(adopted.attemptId()).isEqualTo("first");
    assertThat(adopted.handleFormat()).isZero();
  }

  @Test
  void aNodeThatMissedItsOwnLossStopsNothing() throws Exception {
    Custody first = running();

    assertThat(hook.mayStop(first, staleUntilWritten(heldBy("a1"), AWAITED))).isFalse();

    assertThat(hook.claim(of("a2", "second"), heldBy("a2")).attemptId()).isEqualTo("first");
  }

  @Test
  void aNodeThatMissedItsOwnLossStartsNothing() throws Exception {
    Lines stale = staleUntilWritten(heldBy("a1"), AWAITED);

    assertThatThrownBy(() -> hook.claim(of("a1", "first"), stale))
        .hasMessageContaining("stopped or replaced");
  }

  @Test
  void aStopThatWasBegunIsFinishedBeforeTheNextStart() throws Exception {
    Custody first = running();
    assertThat(hook.mayStop(first, heldBy("a1"))).isTrue();
    assertThat(hook.condemn("ecs", heldBy("a1"))).isEmpty();

    assertThatThrownBy(() -> hook.claim(of("a2", "second"), heldBy("a2")))
        .hasMessageContaining("allocation a1 has yet to stop");
    hook.ended(hook.condemn("ecs", heldBy("a2")).getFirst());

    assertThat(hook.claim(of("a2", "second"), heldBy("a2")).attemptId()).isEqualTo("second");
    hook.started(first.withHandle(1, HANDLE));
    hook.ended(first);
    Custody third = hook.claim(of("a3", "third"), heldBy("a3"));
    assertThat(third.attemptId()).as("untouched by late word of the first").isEqualTo("second");
    assertThat(third.handleFormat()).isZero();
  }

  @Test
  void aStoppedJobsTaskIsCondemnedOnlyIfItsOwnerCannotAct() throws Exception {
    running();
    assertThat(hook.condemn("ecs", stopping("a1"))).isEmpty();
    assertThat(hook.condemn("other", DESERTED)).isEmpty();

    assertThat(hook.condemn("ecs", DESERTED)).extracting(Custody::handle).containsExactly(HANDLE);

    hook.ended(hook.condemn("ecs", AWAITED).getFirst());
    assertThat(context.records().withPrefix("")).isEmpty();
  }

  @Test
  void aChangedTaskWaitsForTheOldOneButACanaryDoesNot() throws Exception {
    running();

    assertThatThrownBy(() -> hook.claim(of("b1", "changed"), heldBy("b1")))
        .hasMessageContaining("has yet to stop");

    Lines both = new Cluster(Optional.of("b1"), false, Set.of("a1", "b1"));
    assertThat(hook.claim(of("b1", "canary"), both).attemptId()).isEqualTo("canary");
  }

  @Test
  void aPoststopTaskRunsInAStoppedAllocationAndPassesToNoOther() throws Exception {
    Custody last = new Custody(of("a1", "last").data().with("passes_on", false));

    assertThat(hook.claim(last, stopping("a1")).attemptId()).isEqualTo("last");

    assertThat(hook.condemn("ecs", stopping("a1"))).isEmpty();
    assertThat(hook.condemn("ecs", AWAITED)).hasSize(1);
  }
}
