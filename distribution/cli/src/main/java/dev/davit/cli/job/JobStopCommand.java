package dev.davit.cli.job;

import dev.davit.cli.remote.Advice;
import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.MonitoredCommand;
import dev.davit.client.DavitException;
import dev.davit.client.Job;
import dev.davit.client.Receipt;
import dev.davit.client.StopOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Stop jobs.")
public final class JobStopCommand extends MonitoredCommand {
  @Parameters(arity = "1..*", paramLabel = "JOB", description = "An id, or the start of one.")
  List<String> ids = new ArrayList<>();

  @Option(names = "-purge", description = "Also forget the job and its history.")
  boolean purge;

  @Option(
      names = "-yes",
      description = "Do not ask before stopping a job that only starts with JOB.")
  boolean yes;

  private record Stopped(Job job, Receipt receipt) {}

  @Override
  protected int run() throws IOException {
    // All are settled first, so that a mistake in the last stops none.
    Map<List<String>, Job> jobs = new LinkedHashMap<>();
    for (String id : ids) {
      Job job = find().job(id);
      if (!yes
          && !job.id().equals(id)
          && !console().confirm("Stop the job \"" + job.id() + "\"?")) {
        throw new CommandException("nothing was stopped; give the whole id, or -yes");
      }
      jobs.put(List.of(job.namespace(), job.id()), job);
    }
    // All are stopped before anything is shown, which may take long or fail.
    List<Stopped> stopped = new ArrayList<>();
    StopOptions options = new StopOptions().purge(purge);
    for (Job job : jobs.values()) {
      try {
        stopped.add(new Stopped(job, clientFor(job).jobs().stop(job.id(), options)));
      } catch (DavitException failure) {
        console().complain("cannot stop \"" + job.id() + "\": " + Advice.explain(failure));
      }
    }
    int exitCode = stopped.size() == jobs.size() ? OK : FAILURE;
    for (Stopped one : stopped) {
      Job job = one.job();
      Receipt receipt = one.receipt();
      if (receipt.evaluationId().isEmpty()) {
        out().line("Job \"", job.id(), purge ? "\" is purged." : "\" is stopped.");
      }
      exitCode = Math.max(exitCode, followEvaluation(job.namespace(), receipt));
    }
    return exitCode;
  }
}
