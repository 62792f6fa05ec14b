package dev.davit.cli;

import dev.davit.api.job.Job;
import dev.davit.launcher.AgentException;
import dev.davit.launcher.Distribution;
import dev.davit.launcher.config.Host;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "validate", description = "Check a job file. Needs no agent.")
final class JobValidateCommand implements Callable<Integer> {
  @Mixin final JobFile file = new JobFile();

  @Override
  public Integer call() throws AgentException {
    Optional<Job> job = file.check(Distribution.current().catalog(), Host.current());
    job.ifPresent(valid -> System.out.println("Job \"" + valid.id() + "\" is valid."));
    return job.isPresent() ? 0 : Davit.FAILURE;
  }
}
