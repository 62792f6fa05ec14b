package dev.davit.it.felix;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.hook.TaskContext;
import dev.davit.scheduler.Scheduler;
import dev.davit.store.AllocationStatus;
import dev.davit.store.AllocationStatus.Phase;
import dev.davit.store.Deployment;
import dev.davit.store.Deployment.Status;
import dev.davit.store.JobKey;
import dev.davit.store.JobRecord;
import dev.davit.store.State;
import dev.davit.store.Store;
import dev.davit.store.Stored;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.junit.Test;

/** Updates and launches, as they reach real processes. */
public class SchedulingTest extends ScriptedAgent {
  private static final String SERVE = "echo $$; exec sleep 600";

  private static String web(int count, String update, String inTask, String script) {
    return """
        job "web" {
          group "g" {
            count = %d
            update {
              min_healthy_time = "100ms"
              %s
            }
            %s
            task "t" {
              driver = "raw_exec"
              %s
              config {
                command = "/bin/sh"
                args    = ["-c", "%s"]
              }
            }
          }
        }
        """
        .formatted(count, update, NO_SECOND_TRY, inTask, script);
  }

  private State state() {
    return service(Store.class).state();
  }

  private Deployment awaitDeployment(JobKey job, int version, Predicate<Deployment> wanted) {
    return await(
        "the deployment of version " + version,
        () ->
            state().deploymentsOf(job).stream()
                .map(Stored::value)
                .filter(it -> it.jobVersion() == version)
                .filter(wanted)
                .findFirst());
  }

  private Deployment awaitDeployment(JobKey job, int version, Status status) {
    return awaitDeployment(job, version, it -> it.status() == status);
  }

  private ProcessHandle process(AllocationStatus status) {
    String pid =
        await("the pid", () -> Optional.of(stdout(status, "t")).filter(it -> it.endsWith("\n")));
    return ProcessHandle.of(Long.parseLong(pid.strip())).orElseThrow();
  }

  @Test
  public void anUpdateInPlaceRunsTheUpdateHooksAndLeavesTheProcessAlone() {
    publish(hook("h").on("update", context -> calls.add("" + context.task().killTimeout())));
    publish(allocationHook("a"));
    JobKey job = submit(web(1, "", "", SERVE));
    awaitDeployment(job, 0, Status.SUCCESSFUL);
    ProcessHandle before = process(statuses(job).getFirst());

    submit(web(1, "", "kill_timeout = \"7s\"", SERVE));
    awaitDeployment(job, 1, Status.SUCCESSFUL);

    assertThat(calls).containsOnlyOnce("h.update", "PT7S", "a.update", "h.prestart");
    assertThat(statuses(job)).hasSize(1);
    assertThat(before.isAlive()).isTrue();
  }

  @Test
  public void aRollingUpdateTakesOneAtATimeAndOutlivesTheAgent() {
    JobKey job = submit(web(3, "", "", SERVE));
    awaitDeployment(job, 0, Status.SUCCESSFUL);

    submit(web(3, "", "env { V = 2 }", SERVE));
    awaitDeployment(job, 1, it -> it.groups().get("g").tally().placed() >= 2);
    restartAgent();
    awaitDeployment(job, 1, Status.SUCCESSFUL);

    List<AllocationStatus> all = statuses(job);
    assertThat(all).hasSize(6);
    List<Instant> ends =
        all.subList(0, 3).stream().map(it -> it.tasks().get("t").finished()).sorted().toList();
    for (int i = 0; i < 2; i++) {
      assertThat(all.get(3 + i).health().time()).isBefore(ends.get(i + 1));
    }
    assertThat(all.subList(3, 6)).allMatch(it -> it.phase() == Phase.RUNNING);
  }

  @Test
  public void aCanaryThatFailsRevertsTheJobAndTheOldProcessNeverNotices() {
    JobKey job = submit(web(1, "", "", SERVE));
    awaitDeployment(job, 0, Status.SUCCESSFUL);
    ProcessHandle before = process(statuses(job).getFirst());

    submit(
        web(1, "canary = 1\nauto_revert = true\nprogress_deadline = \"0s\"", "", "exit 1")
            .replace("100ms", "2m"));

    assertThat(awaitDeployment(job, 1, Status.FAILED).description()).contains("version 0");
    awaitDeployment(job, 2, Status.SUCCESSFUL);
    assertThat(statuses(job))
        .extracting(AllocationStatus::phase)
        .containsExactly(Phase.RUNNING, Phase.FAILED);
    assertThat(before.isAlive()).isTrue();
  }

  @Test
  public void aHooksCheckHoldsACanaryBackAndTheHookHearsOfThePromotion() {
    AtomicReference<TaskContext> canary = new AtomicReference<>();
    publish(
        hook("checks")
            .on("update", context -> calls.add("canary=" + context.allocation().isCanary()))
            .on(
                "prestart",
                context -> {
                  if (context.allocation().isCanary()) {
                    context.reportCheck("ready", false);
                    canary.set(context);
                  }
                }));
    JobKey job = submit(web(1, "", "", SERVE));
    awaitDeployment(job, 0, Status.SUCCESSFUL);
    String update = "canary = 1\nauto_promote = true\nprogress_deadline = \"0s\"\n";

    submit(web(1, update + "healthy_deadline = \"1s\"", "env { V = 2 }", SERVE));
    awaitDeployment(job, 1, Status.FAILED);

    canary.set(null);
    submit(web(1, update, "env { V = 3 }", SERVE));
    await("the canary", () -> Optional.ofNullable(canary.get())).reportCheck("ready", true);
    awaitDeployment(job, 2, Status.SUCCESSFUL);
    awaitCall("canary=false");
  }

  @Test
  public void aDispatchedJobFindsItsPayloadAndMeta() throws Exception {
    JobKey parent =
        submit(
            """
            job "work" {
              type = "batch"
              parameterized {
                meta_required = ["a"]
                meta_optional = ["b"]
              }
              task "t" {
                driver = "raw_exec"
                dispatch_payload { file = "in/put.txt" }
                config {
                  command = "/bin/sh"
                  args    = ["-uc", "cat local/in/put.txt; echo $NOMAD_META_a,$NOMAD_META_b,$NOMAD_JOB_PARENT_ID"]
                }
              }
            }
            """);
    Scheduler.Dispatch request =
        Scheduler.Dispatch.of("päyload,".getBytes(UTF_8), Map.of("a", "1"));
    JobKey child = service(Scheduler.class).dispatch(parent, request).evaluation().job();

    AllocationStatus status = awaitPhase(child, Phase.COMPLETE);
    assertThat(stdout(status, "t")).isEqualTo("päyload,1,,work\n");

    Path folder = local(status).directory().path();
    awaitTrue(
        "the job's end",
        () -> state().job(child).orElseThrow().value().status() == JobRecord.Status.DEAD);
    service(Scheduler.class).collectGarbage();
    assertThat(state().childrenOf(parent)).isEmpty();
    awaitTrue("the folder's removal", () -> !Files.exists(folder));
  }

  @Test
  public void aPeriodicJobLaunchesByTheClock() {
    publish(driver());
    JobKey job =
        submit(
            job("tick", "", "t")
                .replaceFirst(
                    "\n", "\ntype = \"batch\"\nperiodic { crons = [\"* * * * * * *\"] }\n"));
    awaitTrue("two launches", () -> state().childrenOf(job).size() >= 2);
    service(Scheduler.class).stop(job);
  }
}
