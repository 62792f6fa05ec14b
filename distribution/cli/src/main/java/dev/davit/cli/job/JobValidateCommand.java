package dev.davit.cli.job;

import dev.davit.cli.console.Style;
import dev.davit.cli.remote.RemoteCommand;
import dev.davit.client.DavitException;
import dev.davit.client.Job;
import dev.davit.client.Validation;
import dev.davit.jobspec.Jobs;
import dev.davit.launcher.AgentException;
import dev.davit.launcher.Distribution;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = "Check a job file. Needs no agent.",
    footer =
        "%nIf an agent is named or runs on this machine, it does the checking, as it knows its own plugins.")
public final class JobValidateCommand extends RemoteCommand {
  @Mixin final JobFile file = new JobFile();

  @Override
  protected int run() throws AgentException {
    JobFile.Content content = file.read(console());
    Optional<String> id = knowsAgent() ? checkRemotely(content) : checkLocally(content);
    id.ifPresent(valid -> out().line("Job \"", valid, "\" is valid."));
    return id.isPresent() ? OK : FAILURE;
  }

  private static Optional<String> checkLocally(JobFile.Content content) throws AgentException {
    return content
        .check(Distribution.current().catalog(), Jobs.USUAL_PROVIDER)
        .map(job -> job.id());
  }

  private Optional<String> checkRemotely(JobFile.Content content) throws AgentException {
    Optional<Job> job = content.parse();
    if (job.isEmpty()) {
      return Optional.empty();
    }
    Validation verdict;
    try {
      verdict = client().jobs().validate(job.get());
    } catch (DavitException e) {
      err().lines(Style.YELLOW, "Checking with the built-in plugins alone: " + e.getMessage());
      return checkLocally(content);
    }
    content.showFindings(verdict.warnings(), Style.YELLOW);
    content.showFindings(String.join("\n", verdict.errors()), Style.RED);
    return job.filter(_ -> verdict.errors().isEmpty()).map(Job::id);
  }
}
