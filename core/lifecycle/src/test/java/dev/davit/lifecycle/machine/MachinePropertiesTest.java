package dev.davit.lifecycle.machine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.EventTypes;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Exit;
import dev.davit.api.job.Task;
import dev.davit.store.Codec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random groups meet random results and requests, in random order. */
class MachinePropertiesTest {
  private static final List<String> LIFECYCLES =
      List.of("", "", "prestart", "poststart", "poststop");

  @Property(seed = "20260101", tries = 1500)
  void noOrderOfEventsLosesDoublesOrOrphansATask(@ForAll long seed) {
    Random random = new Random(seed);
    World world = new World(random, new Simulation(randomGroup(random)));
    for (int step = random.nextInt(120); step > 0; step--) {
      world.disturbOrWork();
    }

    world.apply(Work.ALLOCATION, new Input.Remove());
    for (int step = 0; step < 5000 && !world.run.state.work().isEmpty(); step++) {
      world.work();
    }

    assertThat(world.run.state.phase()).isEqualTo(AllocationState.Phase.GONE);
    assertThat(world.processes).isEmpty();
    assertThat(world.tornDown)
        .containsAll(world.run.state.tasks().keySet())
        .contains(Work.ALLOCATION);
  }

  @Property(seed = "20260102", tries = 100)
  void everyStateSurvivesTheJournal(@ForAll long seed) {
    Random random = new Random(seed);
    World world = new World(random, new Simulation(randomGroup(random)));
    for (int step = 0; step < 60; step++) {
      world.disturbOrWork();
      byte[] stored = Codec.encode(world.run.state);

      assertThat(Codec.decode(stored, AllocationState.class)).isEqualTo(world.run.state);
    }
  }

  private static Assignment randomGroup(Random random) {
    List<Data> tasks = new ArrayList<>();
    for (int i = random.nextInt(4); i >= 0; i--) {
      String lifecycle = i == 0 ? "" : pick(random, LIFECYCLES);
      tasks.add(
          Specs.task("t" + i, lifecycle, !lifecycle.isEmpty() && random.nextBoolean())
              .with("leader", i == 1 && random.nextBoolean())
              .with("shutdown_delay", Duration.ofSeconds(random.nextInt(2)))
              .with(
                  "restart",
                  Specs.restart(random.nextInt(3), pick(random, List.of("fail", "delay")))));
    }
    Data group = Data.EMPTY.with("shutdown_delay", Duration.ofSeconds(random.nextInt(2)));
    return Specs.of(pick(random, List.of("batch", "service")), group, tasks);
  }

  private static <T> T pick(Random random, Collection<T> choices) {
    return List.copyOf(choices).get(random.nextInt(choices.size()));
  }

  /** Plays the hooks and the driver, and checks each step against what really runs. */
  private static final class World {
    final Random random;
    final Simulation run;

    /** The attempt of each task that may have left something behind. */
    final Map<String, String> processes = new HashMap<>();

    final Set<String> tornDown = new HashSet<>();

    World(Random random, Simulation run) {
      this.random = random;
      this.run = run;
    }

    void disturbOrWork() {
      String task = pick(random, run.state.tasks().keySet());
      switch (random.nextInt(60)) {
        case 0 -> apply(Work.ALLOCATION, new Input.Kill("stop", false));
        case 1 -> apply(task, new Input.Kill("a hook's wish", true));
        case 2, 3 -> apply(task, new Input.Restart("restart", random.nextBoolean()));
        case 4, 5 -> apply(Work.ALLOCATION, new Input.Changed());
        case 6 -> apply(Work.ALLOCATION, new Input.Rebooted("boot " + random.nextInt()));
        default -> work();
      }
    }

    void work() {
      List<Work> ready = new ArrayList<>(run.state.work());
      ready.removeIf(work -> work.kind() == Work.Kind.STOP || work.kind() == Work.Kind.KILL_NOW);
      if (ready.isEmpty()) {
        // With nothing under way, nothing would ever move it on.
        assertThat(run.state.reached(AllocationState.Phase.DONE)).isTrue();
        return;
      }
      Work work = pick(random, ready);
      run.now = run.now.plusSeconds(random.nextInt(100));
      switch (work.kind()) {
        case CLEAN_UP -> processes.remove(work.scope());
        case TEAR_DOWN -> assertThat(tornDown.add(work.scope())).isTrue();
        default -> {}
      }
      apply(work.scope(), random.nextInt(4) == 0 ? mishap(work) : run.success(work));
    }

    private Input mishap(Work work) {
      Failure.Severity severity = pick(random, List.of(Failure.Severity.values()));
      Input failed = new Input.StartFailed(new Failure(EventTypes.HOOK_FAILED, "no", severity));
      return switch (work.kind()) {
        case PREPARE -> work.scope().equals(Work.ALLOCATION) ? new Input.SetupFailed("no") : failed;
        case LAUNCH -> random.nextBoolean() ? failed : new Input.Vanished();
        case FIND -> new Input.Vanished();
        case WATCH ->
            random.nextBoolean() ? new Input.Vanished() : new Input.Exited(Exit.bySignal(9));
        case TEAR_DOWN -> new Input.Owed();
        default -> run.success(work);
      };
    }

    void apply(String scope, Input input) {
      AllocationState before = run.state;
      AllocationState after = run.apply(scope, input).state;
      after.tasks().forEach((name, task) -> check(name, before.task(name), task, after));
      if (before.status().isTerminal()) {
        assertThat(after.status()).isEqualTo(before.status());
      }
      if (after.reached(AllocationState.Phase.POSTRUN)) {
        assertThat(tornDown).containsAll(after.tasks().keySet());
      }
    }

    private void check(String name, TaskState before, TaskState after, AllocationState allocation) {
      if (after.phase() == TaskState.Phase.LAUNCHING) {
        String attempt = after.run().attemptId();
        assertThat(processes.put(name, attempt)).as("an earlier copy").isIn(null, attempt);
      }
      if (after.phase() == TaskState.Phase.PRESTART) {
        assertThat(after.request()).isNotEqualTo(TaskState.Request.KILL);
        boolean poststop = run.assignment.task(name).lifecycle().equals(Task.POSTSTOP);
        assertThat(allocation.phase())
            .isEqualTo(poststop ? AllocationState.Phase.ENDING : AllocationState.Phase.RUNNING);
      }
      if (after.finished()) {
        assertThat(processes).doesNotContainKey(name);
      }
      if (before.finished()) {
        assertThat(after.finished()).isTrue();
      }
      assertThat(after.history().eventCount())
          .isGreaterThanOrEqualTo(before.history().eventCount());
    }
  }
}
