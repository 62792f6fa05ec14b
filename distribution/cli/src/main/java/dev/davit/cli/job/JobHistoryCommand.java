package dev.davit.cli.job;

import dev.davit.cli.console.Formats;
import dev.davit.cli.console.Table;
import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.WorkloadCommand;
import dev.davit.client.Job;
import dev.davit.client.JobHistory;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "List a job's versions.")
public final class JobHistoryCommand extends WorkloadCommand {
  @Parameters(index = "0", paramLabel = "JOB", description = "An id, or the start of one.")
  String id = "";

  @Option(names = "-p", description = "Show what each version changed.")
  boolean differences;

  @Option(names = "-full", description = "Show each version whole.")
  boolean full;

  @Option(names = "-version", paramLabel = "NUMBER", description = "Show only this version.")
  @Nullable Long only;

  @Option(names = "-json", description = "Print JSON.")
  boolean json;

  @Override
  protected int run() {
    Job job = find().job(id);
    JobHistory history = clientFor(job).jobs().history(job.id());
    List<Job> all = history.versions();
    List<Job> versions = all.stream().filter(one -> only == null || one.version() == only).toList();
    if (versions.isEmpty()) {
      throw new CommandException("the job has no version " + only);
    }
    if (json) {
      out().json(only == null ? history.json().get("Versions") : versions.getFirst().json());
      return OK;
    }
    for (Job version : versions) {
      if (version.version() != versions.getFirst().version()) {
        out().line();
      }
      out()
          .table(
              Table.ofFields()
                  .row("Version", version.version())
                  .row("Stable", version.isStable())
                  .row("Submit Date", Formats.time(version.submitTime())));
      int position = all.indexOf(version);
      if (differences && position < history.diffs().size()) {
        new DiffPrinter(out(), verbose()).print(history.diffs().get(position));
      }
      if (full) {
        out().json(version.json());
      }
    }
    return OK;
  }
}
