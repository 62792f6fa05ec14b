package dev.davit.client;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The calls about jobs. Ids are whole, and in the client's namespace. */
public final class Jobs {
  private final DavitClient client;

  Jobs(DavitClient client) {
    this.client = client;
  }

  /** All jobs, by id. */
  public List<Job> list() {
    return list("");
  }

  /** The jobs whose ids start with this. */
  public List<Job> list(String prefix) {
    return client.get("jobs").query("prefix", prefix).json().mapItems(Job::new);
  }

  /** The latest version of a job. */
  public Job get(String id) {
    return new Job(client.get("job", id).json());
  }

  /** Follows a job. */
  public Watch<Job> watch(String id) {
    return new Watch<>(() -> client.get("job", id), Job::new);
  }

  /** Has the agent read a job file that needs no values for its variables and reads no files. */
  public Job parse(String hcl) {
    return new Job(client.put("jobs", "parse").body(Map.of("JobHCL", hcl)).json());
  }

  /** Checks a job without submitting it. */
  public Validation validate(Job job) {
    return new Validation(
        clientFor(job).put("validate", "job").body(Map.of("Job", job.json())).json());
  }

  /** What submitting a job would do. Nothing is changed. */
  public Plan plan(Job job) {
    return new Plan(
        clientFor(job)
            .put("job", job.id(), "plan")
            .body(Map.of("Job", job.json(), "Diff", true))
            .json());
  }

  /** Submits a new job, or a new version of one. */
  public Receipt register(Job job) {
    return register(job, new RegisterOptions());
  }

  /** Submits a job on conditions. */
  public Receipt register(Job job, RegisterOptions options) {
    return new Receipt(
        clientFor(job).put("jobs").body(options.body.json().with("Job", job.json())).json());
  }

  private DavitClient clientFor(Job job) {
    return job.namespace().isEmpty() ? client : client.inNamespace(job.namespace());
  }

  /** Asks a job's allocations to stop, and does not wait for them. */
  public Receipt stop(String id) {
    return stop(id, new StopOptions());
  }

  /** Stops a job in a particular way. */
  public Receipt stop(String id, StopOptions options) {
    return new Receipt(client.delete("job", id).query("purge", options.purge).json());
  }

  /** A job's versions, with what changed between them. */
  public JobHistory history(String id) {
    return new JobHistory(client.get("job", id, "versions").query("diffs", true).json());
  }

  /** Submits an earlier version again, as a new one. */
  public Receipt revert(String id, long version) {
    return new Receipt(
        client.put("job", id, "revert").body(Map.of("JobID", id, "JobVersion", version)).json());
  }

  /** Changes the count of a group. */
  public Receipt scale(String id, String group, int count) {
    return scale(id, group, count, new ScaleOptions());
  }

  /** Changes the count of a group, with a reason or on a condition. */
  public Receipt scale(String id, String group, int count, ScaleOptions options) {
    Json body =
        options.body.json().with("Count", count).with("Target", Map.of("Job", id, "Group", group));
    return new Receipt(client.put("job", id, "scale").body(body).json());
  }

  /** Launches a child of a parameterized job. */
  public Receipt dispatch(String id, DispatchOptions options) {
    return new Receipt(
        client
            .put("job", id, "dispatch")
            .query("idempotency_token", options.idempotencyToken)
            .body(options.body.json().with("JobID", id))
            .json());
  }

  /** Launches a child of a periodic job now. */
  public Receipt launch(String id) {
    return new Receipt(client.put("job", id, "periodic", "force").json());
  }

  /** Has the scheduler look at a job again. */
  public Receipt evaluate(String id) {
    return evaluate(id, false);
  }

  /** Replaces a job's failed allocations now, whatever their policy says. */
  public Receipt reschedule(String id) {
    return evaluate(id, true);
  }

  private Receipt evaluate(String id, boolean reschedule) {
    Map<String, ?> body = Map.of("JobID", id, "EvalOptions", Map.of("ForceReschedule", reschedule));
    return new Receipt(client.put("job", id, "evaluate").body(body).json());
  }

  /** How many of a job's allocations and children are in each state. */
  public JobSummary summary(String id) {
    return new JobSummary(client.get("job", id, "summary").json());
  }

  /** The jobs that a periodic or parameterized job has launched. */
  public List<Job> children(String id) {
    return list(id + "/").stream().filter(job -> job.parentId().equals(id)).toList();
  }

  /** A job's allocations, ended ones too. */
  public List<Allocation> allocations(String id) {
    return watchAllocations(id).next();
  }

  /** Follows a job's allocations. */
  public Watch<List<Allocation>> watchAllocations(String id) {
    return new Watch<>(
        () -> client.get("job", id, "allocations"), json -> json.mapItems(Allocation::new));
  }

  /** A job's evaluations. */
  public List<Evaluation> evaluations(String id) {
    return client.get("job", id, "evaluations").json().mapItems(Evaluation::new);
  }

  /** A job's deployments. */
  public List<Deployment> deployments(String id) {
    return client.get("job", id, "deployments").json().mapItems(Deployment::new);
  }

  /** A job's latest deployment, if it has had one. */
  public Optional<Deployment> latestDeployment(String id) {
    return client.get("job", id, "deployment").json().map(Deployment::new);
  }
}
