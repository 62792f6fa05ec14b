package dev.davit.cli.alloc;

import dev.davit.cli.remote.Choice;
import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.Lookup;
import dev.davit.client.Allocation;
import dev.davit.client.DavitClient;
import dev.davit.client.Group;
import dev.davit.client.Job;
import dev.davit.client.Task;
import java.util.Comparator;
import java.util.List;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The flags and argument that name an allocation, or a job to take one from. */
final class Target {
  @Parameters(
      index = "0",
      paramLabel = "ALLOCATION",
      description = "An id, or the start of one; with -job, a job's.")
  String id = "";

  @Option(
      names = "-job",
      description = "Take the job's newest allocation, a running one if there is any.")
  boolean ofJob;

  @Option(names = "-group", paramLabel = "NAME", description = "With -job, take one of this group.")
  String group = "";

  Allocation find(DavitClient client, String task) {
    Lookup lookup = new Lookup(client);
    if (!ofJob) {
      return lookup.allocation(id);
    }
    Job job = lookup.job(id);
    if (!group.isEmpty()) {
      Choice.of("group", group, job.groups().stream().map(Group::name).toList());
    }
    List<String> groups =
        job.groups().stream()
            .filter(one -> one.tasks().stream().map(Task::name).anyMatch(task::equals))
            .map(Group::name)
            .toList();
    DavitClient own = client.inNamespace(job.namespace());
    Allocation newest =
        own.jobs().allocations(job.id()).stream()
            .filter(
                one ->
                    group.isEmpty()
                        ? groups.isEmpty() || groups.contains(one.group())
                        : one.group().equals(group))
            .max(
                Comparator.comparing((Allocation one) -> one.status().equals("running"))
                    .thenComparingLong(Allocation::createIndex))
            .orElseThrow(() -> new CommandException("the job has no such allocation"));
    return own.allocations().get(newest.id());
  }

  /** The tasks of a whole allocation, in the job's order. */
  static List<Task> tasks(Allocation allocation) {
    return allocation.job().stream()
        .flatMap(job -> job.groups().stream())
        .filter(group -> group.name().equals(allocation.group()))
        .flatMap(group -> group.tasks().stream())
        .toList();
  }

  /** The named task or, for an empty name, the only one. */
  static String task(Allocation allocation, String name) {
    return Choice.of("task", name, tasks(allocation).stream().map(Task::name).toList());
  }
}
