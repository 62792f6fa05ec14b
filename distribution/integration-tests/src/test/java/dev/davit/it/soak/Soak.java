package dev.davit.it.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.awaitility.Awaitility;

/**
 * Rounds of overlapping faults and changes to jobs, each followed by an audit. The seed decides
 * what happens and after what pause; what the agent is doing at that instant is up to the machine.
 */
final class Soak {
  private static final int SMALLEST_ROUND = 3;
  private static final int LARGEST_ROUND = 20;

  /** Every other stretch of this many faults spares the agent, so that leaks can pile up in it. */
  private static final int STRETCH = 100;

  private final Random random;
  private final Rig rig;
  private final Workload workload;
  private final TaskAudit tasks;
  private final LeakAudit leaks;

  private Soak(long seed, Rig rig) throws Exception {
    this.random = new Random(seed);
    this.rig = rig;
    workload = new Workload(rig);
    tasks = new TaskAudit(rig, workload);
    leaks = new LeakAudit(rig);
  }

  /** The arguments are the seed, the number of faults, and the file for the agents' output. */
  public static void main(String[] arguments) throws Exception {
    assertThat(ProcessHandle.current().parent().map(ProcessHandle::pid))
        .as("the parent, in the namespaces that SoakTest makes")
        .hasValue(1L);
    try (Rig rig = new Rig(Path.of(arguments[2]))) {
      rig.start();
      new Soak(Long.parseLong(arguments[0]), rig).run(Integer.parseInt(arguments[1]));
    } catch (Exception | AssertionError e) {
      e.printStackTrace();
      System.exit(1);
    }
  }

  private void run(int count) throws Exception {
    List<Fault> faults = plan(count);
    play("start", List.of(), workload.opening(random));
    int spread = Math.clamp(count / 4, 1, LARGEST_ROUND - SMALLEST_ROUND + 1);
    for (int done = 0; done < count; ) {
      int next = Math.min(count, done + SMALLEST_ROUND + random.nextInt(spread));
      play(
          "faults %d-%d".formatted(done + 1, next),
          faults.subList(done, next),
          workload.next(random));
      done = next;
    }
    play("end", List.of(), workload.closing());
    settle(leaks::checkTheEmptyAgent);
    Map<Fault, Integer> totals = new EnumMap<>(Fault.class);
    faults.forEach(fault -> totals.merge(fault, 1, Integer::sum));
    rig.say("passed " + count + " faults: " + totals);
  }

  /** It begins with one of each kind. */
  private List<Fault> plan(int count) {
    List<Fault> faults = new ArrayList<>(List.of(Fault.values()));
    Collections.shuffle(faults, random);
    while (faults.size() < count) {
      Fault fault = Fault.draw(random);
      if (fault != Fault.AGENT || faults.size() / STRETCH % 2 == 0) {
        faults.add(fault);
      }
    }
    return faults.subList(0, count);
  }

  private void play(String name, List<Fault> faults, List<Workload.Change> changes)
      throws Exception {
    long began = System.nanoTime();
    Round round = new Round(faults, tasks.settled());
    rig.say(name + ": " + faults + " with " + changes);
    List<Future<?>> lanes = new ArrayList<>();
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (Workload.Change change : changes) {
        lanes.add(begin(threads, own -> change.make(round, own)));
      }
      for (Fault kind : faults.stream().distinct().toList()) {
        int times = Collections.frequency(faults, kind);
        lanes.add(begin(threads, own -> kind.inflict(times, rig, round, own)));
      }
    }
    for (Future<?> lane : lanes) {
      lane.get();
    }
    tasks.faultsAreOver(round);
    settle(() -> leaks.check(round, tasks.check(round), tasks.tokensSeen()));
    tasks.endRound();
    rig.say("  sound after %.1f s; %s".formatted((System.nanoTime() - began) / 1e9, leaks));
  }

  private Future<?> begin(ExecutorService threads, Lane lane) {
    Random own = new Random(random.nextLong());
    return threads.submit(
        () -> {
          lane.run(own);
          return null;
        });
  }

  /** An assertion may take a while to come true. A {@link Violation} ends the run at once. */
  private void settle(Check check) {
    Awaitility.await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(150))
        .atMost(Round.PATIENCE)
        .untilAsserted(check::run);
  }

  private interface Lane {
    void run(Random random) throws Exception;
  }

  private interface Check {
    void run() throws Exception;
  }
}
