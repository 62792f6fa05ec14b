package dev.davit.it.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The jobs that should exist, and the changes to them. A request is repeated only until it has been
 * acknowledged.
 */
final class Workload {
  /** There is always a service for each of these. */
  private static final List<String> DRIVERS =
      List.of("raw_exec", "exec", "docker", "java", "raw_exec", "exec");

  private final Rig rig;
  private final List<JobSpec> services = new ArrayList<>();
  private final List<JobSpec> batches = new ArrayList<>();
  private int numbered;

  record Change(String description, Step step) {
    void make(Round round, Random random) throws Exception {
      Fault.pause(random, 500);
      step.take(round);
    }

    @Override
    public String toString() {
      return description;
    }
  }

  interface Step {
    void take(Round round) throws Exception;
  }

  Workload(Rig rig) {
    this.rig = rig;
  }

  List<JobSpec> jobs() {
    return Stream.concat(services.stream(), batches.stream()).toList();
  }

  List<Change> opening(Random random) {
    for (String driver : DRIVERS) {
      boolean bridged = driver.equals("docker") || services.size() > 3;
      services.add(JobSpec.draw(++numbered, false, driver, bridged, random));
    }
    return services.stream().map(this::submit).toList();
  }

  List<Change> next(Random random) {
    List<Change> changes = new ArrayList<>(batches.stream().map(this::purge).toList());
    batches.clear();
    batches.add(draw(true, random.nextInt(DRIVERS.size()), random));
    changes.add(submit(batches.getFirst()));

    List<Integer> slots = new ArrayList<>(IntStream.range(0, DRIVERS.size()).boxed().toList());
    Collections.shuffle(slots, random);
    int slot = slots.getFirst();
    if (random.nextBoolean()) {
      changes.add(purge(services.set(slot, draw(false, slot, random))));
    } else {
      services.set(slot, services.get(slot).updated());
    }
    changes.add(submit(services.get(slot)));
    if (random.nextInt(3) == 0) {
      changes.add(restart(services.get(slots.getLast())));
    }
    if (random.nextInt(3) == 0) {
      changes.add(new Change("new values", rig::changeValues));
    }
    return changes;
  }

  List<Change> closing() {
    List<Change> changes = jobs().stream().map(this::purge).toList();
    services.clear();
    batches.clear();
    return changes;
  }

  private JobSpec draw(boolean batch, int slot, Random random) {
    return JobSpec.draw(++numbered, batch, DRIVERS.get(slot), random.nextBoolean(), random);
  }

  private Change submit(JobSpec job) {
    return request(
        (job.generation() == 1 ? "submit " : "update ") + job, () -> rig.agent().submit(job.hcl()));
  }

  private Change purge(JobSpec job) {
    String path = "/v1/job/" + job.name() + "?purge=true";
    return request(
        "purge " + job.name(),
        () ->
            assertThat(rig.agent().call("DELETE", path, "", rig.agent().token()).statusCode())
                .isIn(200, 404));
  }

  private static Change request(String description, Round.Call call) {
    return new Change(description, round -> round.persist(call, Fault.AGENT, Fault.DISK));
  }

  /** It is asked for once, and may be refused, as when a fault has just ended the tasks. */
  private Change restart(JobSpec job) {
    return new Change(
        "restart " + job.name(),
        round -> {
          TaskId task =
              round.settled().stream()
                  .filter(it -> it.job().equals(job.name()))
                  .findAny()
                  .orElseThrow();
          round.ends(it -> it.allocation().equals(task.allocation()));
          String path = "/v1/client/allocation/" + task.allocation() + "/restart";
          try {
            rig.agent().call("PUT", path, "{}", rig.agent().token());
          } catch (IOException e) {
            Violation.unless(round.has(Fault.AGENT), "no answer to a restart: %s", e);
          }
        });
  }
}
