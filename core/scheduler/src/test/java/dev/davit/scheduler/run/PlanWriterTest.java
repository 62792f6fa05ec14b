package dev.davit.scheduler.run;

import static dev.davit.scheduler.Samples.group;
import static dev.davit.scheduler.Samples.key;
import static dev.davit.scheduler.Samples.node;
import static dev.davit.scheduler.Samples.service;
import static dev.davit.scheduler.Samples.status;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.config.Retention;
import dev.davit.scheduler.Scheduler.Submission;
import dev.davit.scheduler.plan.Filters;
import dev.davit.scheduler.plan.Plan;
import dev.davit.scheduler.plan.Planner;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationStatus.Phase;
import dev.davit.store.Change;
import dev.davit.store.Membership;
import dev.davit.store.NodeState;
import dev.davit.store.State;
import dev.davit.store.Store;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import dev.davit.store.Transaction;
import dev.davit.store.internal.MirroredStore;
import dev.davit.store.sqlite.SqliteStore;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A plan of three steps, and what may come between the first and the second. */
class PlanWriterTest {
  private static final int COUNT = 300;

  private final Random random = new Random(1);
  private SqliteStore database;
  private MirroredStore store;
  private PlanWriter other;
  private int plans;
  private int placedBefore;

  @BeforeEach
  void start(@TempDir Path folder) {
    database = new SqliteStore(folder);
    store = new MirroredStore(database);
    other = new PlanWriter(store, this::planner);
    put(Table.NODES, node("n1", "r1"));
    other.writeUnfenced(
        planner ->
            planner
                .withoutPlacing()
                .jobs()
                .register(service("web", group("g", COUNT, 3)), Map.of(), Submission.PLAIN));
  }

  @AfterEach
  void stop() {
    store.close();
    database.close();
  }

  @Test
  void aNodesReportLeavesThePlanStanding() {
    Plan plan =
        placeWhile(
            () ->
                put(
                    Table.STATUSES,
                    status(allocations().getFirst(), Phase.RUNNING, Instant.now())));

    assertThat(plans).isOne();
    assertThat(plan.isFinished()).isTrue();
    assertThat(plan.steps()).hasSize(3);
    assertThat(allocations()).hasSize(COUNT);
  }

  @Test
  void anotherPlanForTheJobEndsItAndNothingIsPlacedTwice() {
    placeWhile(() -> other.write(planner -> planner.reconcile(key("web"))));

    assertThat(allocations())
        .hasSize(COUNT)
        .extracting(AllocationRecord::index)
        .doesNotHaveDuplicates();
  }

  @Test
  void anotherJobThatTakesTheRoomEndsIt() {
    placeWhile(
        () ->
            other.write(
                planner ->
                    planner
                        .jobs()
                        .register(service("big", group("g", 1, 600)), Map.of(), Submission.PLAIN)));

    assertThat(store.state().usageOf("n1").amounts().memoryMb()).isBetween(998L, 1000L);
  }

  @Test
  void aNodeThatGoesDownEndsIt() {
    NodeState down = NodeState.initial("n1").with(NodeState.Status.DOWN, Instant.now());

    placeWhile(() -> put(Table.NODE_STATES, down));

    assertThat(allocations()).hasSize(placedBefore);
  }

  @Test
  void aNodeThatChangesEndsIt() {
    placeWhile(() -> put(Table.NODES, node("n1", "r2")));

    assertThat(plans).isEqualTo(2);
    assertThat(allocations()).hasSize(2 * placedBefore);
  }

  private Plan placeWhile(Runnable event) {
    return new PlanWriter(new Interrupted(event), this::planner)
        .writeAhead(
            planner -> {
              plans++;
              return planner.reconcile(key("web"));
            },
            4);
  }

  private Planner planner(State state) {
    Instant now = Instant.now();
    return new Planner(state, now, now, "global", Retention.DEFAULT, random, Filters.NONE);
  }

  private List<AllocationRecord> allocations() {
    return store.state().allocationsOf(key("web")).stream().map(Stored::value).toList();
  }

  private <T> void put(Table<T> table, T record) {
    store.write(
        transaction -> {
          transaction.put(table, record);
          return record;
        });
  }

  /** The store, with an event before its second write. */
  private final class Interrupted implements Store {
    private final Runnable event;
    private int writes;

    Interrupted(Runnable event) {
      this.event = event;
    }

    @Override
    public <T> T write(Function<Transaction, T> body) {
      if (++writes == 2) {
        placedBefore = allocations().size();
        event.run();
      }
      return store.write(body);
    }

    @Override
    public State state() {
      return store.state();
    }

    @Override
    public void catchUp() throws InterruptedException {
      store.catchUp();
    }

    @Override
    public Optional<String> trouble() throws InterruptedException {
      return store.trouble();
    }

    @Override
    public Membership membership() {
      return store.membership();
    }

    @Override
    public Subscription watch(Consumer<Change> listener) {
      return store.watch(listener);
    }
  }
}
