package dev.davit.cli.remote;

import dev.davit.client.Allocation;
import dev.davit.client.DavitClient;
import dev.davit.client.DavitException;
import dev.davit.client.Deployment;
import dev.davit.client.Evaluation;
import dev.davit.client.Job;
import dev.davit.client.Node;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Finds things by the starts of their ids, or fails with a message that lists the candidates. */
public final class Lookup {
  private final DavitClient client;

  public Lookup(DavitClient client) {
    this.client = client;
  }

  /** The whole job. Further calls belong in its namespace. */
  public Job job(String prefix) {
    return job(prefix, _ -> true);
  }

  /** The job with exactly this id, or else the only one of the wanted kind that starts with it. */
  public Job job(String prefix, Predicate<Job> wanted) {
    Optional<Job> exact = exactJob(prefix);
    if (exact.isPresent()) {
      return exact.get();
    }
    Job job =
        Prefix.pick(
            "job",
            prefix,
            jobs(prefix).stream().filter(wanted).toList(),
            Job::id,
            one -> one.id() + " (namespace " + one.namespace() + ")");
    return client.inNamespace(job.namespace()).jobs().get(job.id());
  }

  private Optional<Job> exactJob(String id) {
    try {
      return id.isEmpty() || client.namespace().equals("*")
          ? Optional.empty()
          : Optional.of(client.jobs().get(id));
    } catch (DavitException e) {
      if (e.isNotFound()) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /** The whole allocation. */
  public Allocation allocation(String prefix) {
    Allocation found =
        Prefix.pick(
            "allocation",
            prefix,
            allocations(prefix),
            Allocation::id,
            one -> one.id() + " " + one.name() + " " + one.status());
    return client.inNamespace(found.namespace()).allocations().get(found.id());
  }

  public Deployment deployment(String prefix) {
    return Prefix.pick(
        "deployment",
        prefix,
        deployments(prefix),
        Deployment::id,
        one -> one.id() + " " + one.jobId() + " " + one.status());
  }

  public Evaluation evaluation(String prefix) {
    return Prefix.pick(
        "evaluation",
        prefix,
        evaluations(prefix),
        Evaluation::id,
        one -> one.id() + " " + one.jobId() + " " + one.status());
  }

  /** The whole node. */
  public Node node(String prefix) {
    return client
        .nodes()
        .get(
            Prefix.pick("node", prefix, nodes(prefix), Node::id, one -> one.id() + " " + one.name())
                .id());
  }

  public List<Job> jobs(String prefix) {
    return client.jobs().list(prefix);
  }

  public List<Allocation> allocations(String prefix) {
    return byUuid(prefix, anywhere().allocations()::list, Allocation::id);
  }

  public List<Deployment> deployments(String prefix) {
    return byUuid(prefix, anywhere().deployments()::list, Deployment::id);
  }

  public List<Evaluation> evaluations(String prefix) {
    return byUuid(prefix, anywhere().evaluations()::list, Evaluation::id);
  }

  public List<Node> nodes(String prefix) {
    return byUuid(prefix, client.nodes()::list, Node::id);
  }

  /** A UUID is unique, so its namespace matters only if the user has named one. */
  private DavitClient anywhere() {
    return client.namespace().isEmpty() ? client.inNamespace("*") : client;
  }

  private static <T> List<T> byUuid(
      String prefix, Function<String, List<T>> list, Function<T, String> id) {
    if (!prefix.matches("[0-9a-f-]*")) {
      return List.of();
    }
    // The API takes whole bytes, and the first eight digits narrow it down enough.
    String bytes = prefix.substring(0, Math.min(prefix.length(), 8) / 2 * 2);
    return bytes.contains("-")
        ? List.of()
        : list.apply(bytes).stream().filter(one -> id.apply(one).startsWith(prefix)).toList();
  }
}
