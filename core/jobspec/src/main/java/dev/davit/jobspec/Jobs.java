package dev.davit.jobspec;

import dev.davit.api.data.Data;
import dev.davit.api.job.Job;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Hcl;
import dev.davit.hcl.Inputs;
import dev.davit.hcl.Source;
import dev.davit.jobspec.check.Mutations;
import dev.davit.jobspec.check.Validation;
import dev.davit.jobspec.codec.Defaults;
import dev.davit.jobspec.codec.HclDecoder;
import dev.davit.jobspec.codec.JobSize;
import dev.davit.jobspec.codec.JsonDecoder;
import dev.davit.jobspec.codec.JsonEncoder;
import dev.davit.jobspec.codec.Node;
import dev.davit.jobspec.codec.ServiceProviders;
import dev.davit.jobspec.codec.Shorthands;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads jobs. A source is HCL or, if it starts with a brace, Nomad's JSON: a job, or an object that
 * has one under {@code Job} and whose other fields are skipped, such as the body of a request.
 *
 * <p>Nothing here throws on bad input. Mistakes and warnings go to the diagnostics, and a result is
 * empty if there was an error. A message makes sense without its position.
 */
public final class Jobs {
  /** The limit on the counts of one job's groups, added up. */
  public static final int MOST_ALLOCATIONS = 50_000;

  /** That of a service which names none, unless an agent is set otherwise. */
  public static final String USUAL_PROVIDER = "consul";

  /** The built-in registry. */
  public static final String BUILT_IN_PROVIDER = "nomad";

  private Jobs() {}

  /** Reads and validates a job, as submitting it does, and names all that nothing acts on. */
  public static Optional<Job> check(
      Source source, Inputs inputs, Catalog catalog, Diagnostics diagnostics) {
    return check(source, inputs, catalog, USUAL_PROVIDER, diagnostics);
  }

  /** The same, with the provider for services that name none. */
  public static Optional<Job> check(
      Source source, Inputs inputs, Catalog catalog, String provider, Diagnostics diagnostics) {
    Optional<Node> job = decode(source, inputs, diagnostics);
    job.ifPresent(node -> ServiceProviders.fill(node, provider));
    job.ifPresent(node -> Validation.completeAndCheck(node, catalog.index(), diagnostics));
    return data(job.map(node -> Mutations.apply(node, catalog.index(), diagnostics)), diagnostics)
        .map(Job::new);
  }

  /** Reads a job with its defaults, but does not validate it. */
  public static Optional<Job> read(Source source, Inputs inputs, Diagnostics diagnostics) {
    Optional<Node> job = decode(source, inputs, diagnostics);
    job.ifPresent(Defaults::canonicalize);
    job.ifPresent(Defaults::settle);
    return data(job, diagnostics).map(Job::new);
  }

  /** The answer of {@code /v1/jobs/parse}: Nomad's JSON, with or without defaults, unvalidated. */
  public static Optional<Map<String, @Nullable Object>> parse(
      Source source, Inputs inputs, boolean canonicalize, Diagnostics diagnostics) {
    return parse(source, inputs, canonicalize, USUAL_PROVIDER, diagnostics);
  }

  /** The same, with the provider that services which name none get among the defaults. */
  public static Optional<Map<String, @Nullable Object>> parse(
      Source source,
      Inputs inputs,
      boolean canonicalize,
      String provider,
      Diagnostics diagnostics) {
    Optional<Node> job = decode(source, inputs, diagnostics);
    if (canonicalize) {
      job.ifPresent(node -> ServiceProviders.fill(node, provider));
      job.ifPresent(Defaults::canonicalize);
    }
    return data(job, diagnostics).map(JsonEncoder::job);
  }

  /** Nomad's JSON as a fresh, mutable tree. Its status and indexes hold zero values. */
  public static Map<String, @Nullable Object> toJson(Job job) {
    return JsonEncoder.job(job.data());
  }

  private static Optional<Node> decode(Source source, Inputs inputs, Diagnostics diagnostics) {
    Optional<Node> job =
        (isJson(source)
                ? decodeJson(source, inputs, diagnostics)
                : Hcl.evaluate(source, inputs, diagnostics)
                    .flatMap(new HclDecoder(diagnostics)::job))
            .filter(node -> JobSize.hasFewEnoughBlocks(node, diagnostics));
    job.ifPresent(new Shorthands(diagnostics)::expand);
    return job;
  }

  /** Looks past comments, so that JSON with one is told what is wrong with it as JSON. */
  private static boolean isJson(Source source) {
    return source
        .text()
        .lines()
        .map(String::strip)
        .filter(line -> !line.isEmpty() && !line.startsWith("#") && !line.startsWith("//"))
        .limit(1)
        .anyMatch(line -> line.startsWith("{"));
  }

  private static Optional<Node> decodeJson(Source source, Inputs inputs, Diagnostics diagnostics) {
    if (!inputs.variables().isEmpty() || !inputs.variableFiles().isEmpty()) {
      diagnostics.error(source.range(0, 0), "A job in JSON has no variables to set.");
    }
    return new JsonDecoder(diagnostics).job(source);
  }

  private static Optional<Data> data(Optional<Node> job, Diagnostics diagnostics) {
    return diagnostics.hasErrors()
        ? Optional.empty()
        : job.filter(node -> JobSize.hasLittleEnoughText(node, diagnostics)).map(Node::toData);
  }
}
