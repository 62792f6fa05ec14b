package dev.davit.http.routes;

import dev.davit.api.data.Data;
import dev.davit.api.http.ApiException;
import dev.davit.api.http.Request;
import dev.davit.api.job.Job;
import dev.davit.config.AgentConfig;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Inputs;
import dev.davit.hcl.Source;
import dev.davit.jobspec.CatalogSource;
import dev.davit.jobspec.Jobs;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Reads the jobs in requests. A large one takes a while, and virtual threads are never preempted,
 * so this has two threads of its own.
 */
final class JobReader implements AutoCloseable {
  /** The region of a job that names none, and which any agent therefore takes for its own. */
  private static final String ANY_REGION = "global";

  private final String region;
  private final String provider;
  private final CatalogSource catalogs;
  private final ThreadPoolExecutor threads =
      new ThreadPoolExecutor(
          2,
          2,
          1,
          TimeUnit.MINUTES,
          new LinkedBlockingQueue<>(),
          Thread.ofPlatform().daemon().name("job-reader").factory());

  JobReader(AgentConfig config, CatalogSource catalogs) {
    this.region = config.region();
    this.provider = config.defaultServiceProvider();
    this.catalogs = catalogs;
    threads.allowCoreThreadTimeOut(true);
  }

  /** Turns a job file into JSON, with no access to the agent's files or environment. */
  Map<String, @Nullable Object> parse(Data body) throws InterruptedException {
    String text = body.text("JobHCL");
    if (text.isBlank()) {
      throw ApiException.badRequest("the body needs a job file in its field \"JobHCL\"");
    }
    String variables = body.text("Variables");
    List<Source> variableFiles =
        variables.isBlank() ? List.of() : List.of(Source.of("variables.hcl", variables));
    Inputs inputs = new Inputs(Map.of(), variableFiles, Map.of(), null);
    boolean canonicalize = body.flag("Canonicalize");
    Source source = Source.of("input.hcl", text);
    Diagnostics diagnostics = new Diagnostics();
    if (body.flag("Validate")
        && compute(() -> Jobs.check(source, inputs, catalogs.current(), provider, diagnostics))
            .isEmpty()) {
      throw ApiException.badRequest(diagnostics.render());
    }
    return compute(() -> Jobs.parse(source, inputs, canonicalize, provider, diagnostics))
        .orElseThrow(() -> ApiException.badRequest(diagnostics.render()));
  }

  /** The body's job, validated and in the namespace that the request names. */
  Optional<Job> check(Request call, Data body, Diagnostics diagnostics)
      throws InterruptedException {
    if (!(body.get("Job") instanceof Data)) {
      throw ApiException.badRequest("the body needs an object in its field \"Job\"");
    }
    Source source = Source.of("request", call.bytes());
    Optional<Job> checked =
        compute(() -> Jobs.check(source, Inputs.NONE, catalogs.current(), provider, diagnostics));
    if (checked.isEmpty()) {
      return checked;
    }
    Job job = checked.get();
    for (String asked : List.of(job.region(), body.text("Region"))) {
      if (!List.of("", ANY_REGION, region).contains(asked)) {
        diagnostics.error(
            null, "no path to region \"" + asked + "\": this agent is in \"" + region + "\"");
        return Optional.empty();
      }
    }
    String namespace = Scope.namespace(call, body, job.namespace());
    Data placed = job.data().with("namespace", namespace).with("region", region);
    return Optional.of(new Job(placed));
  }

  private <T> T compute(Callable<T> work) throws InterruptedException {
    try {
      return threads.submit(work).get();
    } catch (ExecutionException e) {
      throw new IllegalStateException("cannot read a job", e);
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
