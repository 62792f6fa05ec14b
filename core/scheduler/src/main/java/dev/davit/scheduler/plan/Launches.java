package dev.davit.scheduler.plan;

import dev.davit.api.data.Data;
import dev.davit.api.job.Job;
import dev.davit.jobspec.Schedule;
import dev.davit.scheduler.RejectedException;
import dev.davit.scheduler.Scheduler.Dispatch;
import dev.davit.store.Evaluation.Trigger;
import dev.davit.store.JobKey;
import dev.davit.store.JobRecord;
import dev.davit.store.JobVersion;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.time.Instant;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Plans the children of periodic and parameterized jobs. Each is a job of its own. */
public record Launches(Planner planner) {
  private static final int LARGEST_PAYLOAD = 16 * 1024;
  private static final String TOKEN = "idempotency_token";
  private static final List<String> ORIGIN = List.of("parent_id", "dispatched", "payload", TOKEN);

  public Plan dispatch(JobKey key, Dispatch request) {
    Plan plan = new Plan(planner);
    JobVersion parent = running(plan, key);
    if (!parent.job().isParameterized()) {
      throw RejectedException.invalid("job \"" + key.id() + "\" is not parameterized");
    }
    checkPayload(parent.job().data().block("parameterized").text("payload"), request.payload());
    checkMeta(parent.job().data().block("parameterized"), request.meta());
    if (!request.idPrefix().matches("[^\\s\\p{Cc}]{0,128}")) {
      throw RejectedException.invalid(
          "an id prefix can have at most 128 characters, and no spaces");
    }
    if (request.priority() < 0 || request.priority() > 100) {
      throw RejectedException.invalid("a priority must be from 1 to 100");
    }
    String token = request.idempotencyToken();
    for (Stored<JobRecord> child :
        token.isEmpty() ? List.<Stored<JobRecord>>of() : plan.state().childrenOf(key)) {
      if (plan.latest(child.value().key()).job().data().text(TOKEN).equals(token)) {
        return plan.about(child.value().key());
      }
    }
    Map<String, String> meta = new LinkedHashMap<>(parent.job().meta());
    meta.putAll(request.meta());
    String id =
        "%s/dispatch-%s%d-%s"
            .formatted(
                key.id(),
                request.idPrefix().isEmpty() ? "" : request.idPrefix() + "-",
                plan.now().getEpochSecond(),
                planner.newId().substring(0, 8));
    Data.Builder child =
        child(parent.job(), id)
            .put("dispatched", true)
            .put("meta", meta)
            .put("payload", Base64.getEncoder().encodeToString(request.payload()))
            .put(TOKEN, token);
    if (request.priority() > 0) {
      child.put("priority", request.priority());
    }
    return start(plan, parent, new Job(child.build()), Trigger.JOB_REGISTER);
  }

  public Plan launchNow(JobKey key) {
    Plan plan = new Plan(planner);
    JobVersion parent = running(plan, key);
    if (!parent.job().isPeriodic() || parent.job().isParameterized()) {
      throw RejectedException.invalid(
          "job \""
              + key.id()
              + (parent.job().isPeriodic() ? "\" must be dispatched first" : "\" is not periodic"));
    }
    return launch(plan, parent, plan.now());
  }

  static boolean isParent(Job job) {
    return job.isPeriodic() || job.isParameterized();
  }

  /** A child that is submitted again stays its parent's. */
  static Job withOriginOf(Job before, Job job) {
    Data.Builder data = job.data().toBuilder();
    ORIGIN.forEach(key -> data.put(key, before.data().get(key)));
    return new Job(data.build());
  }

  static Optional<Instant> next(Job job, Instant after) {
    Data periodic = job.data().block("periodic");
    return periodic.flag("enabled") && !job.isParameterized()
        ? Schedule.of(periodic).next(after)
        : Optional.empty();
  }

  /** Launches a periodic job if that is due: once, however many launches were missed. */
  static void whenDue(Plan plan, JobKey key) {
    JobVersion parent = plan.latest(key);
    JobRecord head = plan.head(key);
    if (parent.stopped()) {
      return;
    }
    Optional<Instant> due =
        next(parent.job(), Objects.requireNonNullElse(head.lastLaunch(), parent.submitted()));
    if (due.isPresent() && !due.get().isAfter(plan.now())) {
      boolean overlaps =
          parent.job().data().block("periodic").flag("prohibit_overlap")
              && plan.state().childrenOf(key).stream()
                  .anyMatch(child -> child.value().status() != JobRecord.Status.DEAD);
      // First, so that it is in the step that makes the child.
      plan.put(Table.JOBS, head.launchedAt(plan.now()));
      if (!overlaps) {
        launch(plan, parent, due.get());
      }
      due = next(parent.job(), plan.now());
    }
    due.ifPresent(plan::wakeBy);
  }

  private static Plan launch(Plan plan, JobVersion parent, Instant time) {
    // A forced launch may have taken the second that would name this one.
    for (long second = time.getEpochSecond(); ; second++) {
      Job child =
          new Job(
              child(parent.job(), parent.job().id() + "/periodic-" + second)
                  .put("periodic", null)
                  .put(TOKEN, null)
                  .build());
      if (plan.state().job(JobKey.of(child)).isEmpty()) {
        return start(plan, parent, child, Trigger.PERIODIC_JOB);
      }
    }
  }

  private static Data.Builder child(Job parent, String id) {
    return parent.data().toBuilder().put("id", id).put("name", id).put("parent_id", parent.id());
  }

  private static Plan start(Plan plan, JobVersion parent, Job child, Trigger trigger) {
    Versions.adopt(plan, child, false, parent.neededHooks(), trigger);
    return Planner.settled(plan, JobKey.of(child));
  }

  private JobVersion running(Plan plan, JobKey key) {
    JobVersion latest = plan.latest(planner.require(key).key());
    if (latest.stopped()) {
      throw RejectedException.conflict("job \"" + key.id() + "\" is stopped");
    }
    return latest;
  }

  private static void checkPayload(String rule, byte[] payload) {
    if (rule.equals(payload.length == 0 ? "required" : "forbidden")) {
      throw RejectedException.invalid("a payload is " + rule + " for this job");
    }
    if (payload.length > LARGEST_PAYLOAD) {
      throw RejectedException.invalid(
          "the payload has %d bytes, more than the limit of %d"
              .formatted(payload.length, LARGEST_PAYLOAD));
    }
  }

  private static void checkMeta(Data rules, Map<String, String> meta) {
    Set<String> missing = new TreeSet<>(rules.texts("meta_required"));
    Set<String> unknown = new TreeSet<>(meta.keySet());
    unknown.removeAll(missing);
    rules.texts("meta_optional").forEach(unknown::remove);
    missing.removeAll(meta.keySet());
    if (!unknown.isEmpty()) {
      throw RejectedException.invalid("the job does not allow the meta keys " + unknown);
    }
    if (!missing.isEmpty()) {
      throw RejectedException.invalid("the job requires the meta keys " + missing);
    }
    if (meta.values().stream().anyMatch(value -> value.indexOf('\0') >= 0)) {
      throw RejectedException.invalid("a meta value cannot contain a NUL character");
    }
  }
}
