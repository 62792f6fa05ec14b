package dev.davit.scheduler.plan;

import static dev.davit.scheduler.Samples.data;
import static dev.davit.scheduler.Samples.group;
import static dev.davit.scheduler.Samples.job;
import static dev.davit.scheduler.Samples.key;
import static dev.davit.scheduler.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.data.Data;
import dev.davit.api.job.Job;
import dev.davit.scheduler.Scheduler.Dispatch;
import dev.davit.store.AllocationStatus.Phase;
import dev.davit.store.JobRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LaunchesTest {
  private static final Job BATCH = job("work", Job.BATCH, group("g", 1, 10));
  private static final Job HOURLY =
      with(BATCH, "periodic", data("enabled", true, "cron", "@hourly"));
  private static final Data RULES =
      data("payload", "optional", "meta_required", List.of("a"), "meta_optional", List.of("b"));

  private final World world = World.withOneNode();
  private final Instant start = world.now;

  private String dispatch(Dispatch request) {
    return world
        .ask(planner -> planner.launches().dispatch(key("work"), request))
        .subject()
        .orElseThrow()
        .id();
  }

  private Plan at(int minutes) {
    world.now = start.plus(Duration.ofMinutes(minutes));
    return world.settle("work");
  }

  @Test
  void aPeriodicJobLaunchesAChildEachTime() {
    world.register(HOURLY);
    assertThat(at(59).wakeAt()).contains(start.plusSeconds(3600));
    assertThat(world.children("work")).isEmpty();
    assertThat(world.all("work")).isEmpty();
    assertThat(world.head("work").status()).isEqualTo(JobRecord.Status.RUNNING);

    at(60);
    at(61);
    String child = "work/periodic-" + (start.getEpochSecond() + 3600);
    assertThat(world.children("work")).containsExactly(child);
    assertThat(world.live(child)).hasSize(1);
    assertThat(world.latest(child).job().isPeriodic()).isFalse();
    at(120);
    assertThat(world.children("work")).hasSize(2);
  }

  @Test
  void aLargeLaunchThatIsCutShortAfterOneStepIsNotMadeAgain() {
    world.register(with(HOURLY, "group", List.of(group("g", 200, 1))));
    world.pass(Duration.ofHours(1));

    List<Plan.Step> steps = world.planner().inSteps(2).reconcile(key("work")).steps();
    world.apply(steps.getFirst());
    at(61);

    assertThat(steps).hasSize(2);
    assertThat(world.children("work")).hasSize(1);
  }

  @Test
  void manyMissedLaunchesAreMadeUpForByOne() {
    world.register(HOURLY);
    assertThat(at(630).wakeAt()).contains(start.plus(Duration.ofHours(11)));
    at(631);
    assertThat(world.children("work")).hasSize(1);
  }

  @Test
  void aLaunchThatWouldOverlapIsSkipped() {
    world.register(
        with(HOURLY, "periodic", HOURLY.data().block("periodic").with("prohibit_overlap", true)));
    at(60);
    at(120);
    world.end(world.children("work").getFirst(), Phase.COMPLETE);
    at(121);
    assertThat(world.children("work")).hasSize(1);
    at(180);
    assertThat(world.children("work")).hasSize(2);
  }

  @Test
  void aStoppedJobLaunchesNothingNorMakesUpForIt() {
    world.register(HOURLY);
    world.stop("work");
    at(90);
    assertThatThrownBy(() -> world.planner().launches().launchNow(key("work")))
        .hasMessageContaining("is stopped");
    world.register(HOURLY);
    assertThat(world.children("work")).isEmpty();
  }

  @Test
  void twoForcedLaunchesInOneSecondAreTwo() {
    world.register(HOURLY);
    world.ask(planner -> planner.launches().launchNow(key("work")));
    world.ask(planner -> planner.launches().launchNow(key("work")));
    assertThat(world.children("work")).hasSize(2);
  }

  @Test
  void aDispatchCarriesItsPayloadAndMeta() {
    world.register(
        with(with(BATCH, "parameterized", RULES), "meta", data("b", "default", "c", "fixed")));
    String id = dispatch(new Dispatch(new byte[] {0, -1}, Map.of("a", "1", "b", "2"), "", "x", 80));

    Job child = world.latest(id).job();
    assertThat(id).matches("work/dispatch-x-" + start.getEpochSecond() + "-[0-9a-f]{8}");
    assertThat(child.parentId()).isEqualTo("work");
    assertThat(child.payload()).containsExactly(0, -1);
    assertThat(child.meta()).isEqualTo(Map.of("a", "1", "b", "2", "c", "fixed"));
    assertThat(child.priority()).isEqualTo(80);
    assertThat(world.live(id)).hasSize(1);
    assertThat(world.all("work")).isEmpty();
  }

  @Test
  void aTokenDispatchesOnce() {
    world.register(with(BATCH, "parameterized", RULES));
    Dispatch request = new Dispatch(new byte[0], Map.of("a", ""), "token", "", 0);
    assertThat(dispatch(request)).isEqualTo(dispatch(request));
    assertThat(world.children("work")).hasSize(1);
  }

  @Test
  void aDispatchThatBreaksTheRulesIsRejected() {
    world.register(with(BATCH, "parameterized", RULES.with("payload", "required")));
    byte[] one = {1};
    assertThatThrownBy(() -> dispatch(Dispatch.of(new byte[0], Map.of("a", ""))))
        .hasMessageContaining("payload is required");
    assertThatThrownBy(() -> dispatch(Dispatch.of(new byte[16385], Map.of("a", ""))))
        .hasMessageContaining("limit of 16384");
    assertThatThrownBy(() -> dispatch(Dispatch.of(one, Map.of())))
        .hasMessageContaining("requires the meta keys [a]");
    assertThatThrownBy(() -> dispatch(Dispatch.of(one, Map.of("a", "", "z", ""))))
        .hasMessageContaining("does not allow the meta keys [z]");
    world.register(with(BATCH, "parameterized", RULES.with("payload", "forbidden")));
    assertThatThrownBy(() -> dispatch(Dispatch.of(one, Map.of("a", ""))))
        .hasMessageContaining("payload is forbidden");
    assertThat(world.children("work")).isEmpty();
  }

  @Test
  void aPeriodicParameterizedJobKeepsTimeOnlyOnceDispatched() {
    world.register(with(HOURLY, "parameterized", RULES));
    at(90);
    String child = dispatch(Dispatch.of(new byte[] {7}, Map.of("a", "")));
    assertThat(world.children("work")).containsExactly(child);
    at(120);
    world.settle(child);
    String launch = world.children(child).getFirst();
    assertThat(world.latest(launch).job().payload()).containsExactly(7);
    assertThat(world.live(launch)).hasSize(1);
  }
}
