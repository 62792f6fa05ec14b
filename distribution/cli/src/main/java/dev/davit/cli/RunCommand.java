package dev.davit.cli;

import dev.davit.api.job.Job;
import dev.davit.config.Foreground.Outcome;
import dev.davit.launcher.AgentException;
import dev.davit.launcher.Distribution;
import dev.davit.launcher.config.Host;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "run",
    description = "Run a job in the foreground, on a private agent.",
    footer = {
      "%nCtrl-C stops the tasks, and a second one kills them.",
      "Exits with 1 if the job is wrong or fails, and with 2 if it cannot be placed."
    })
final class RunCommand implements Callable<Integer> {
  private static final int UNPLACED = 2;

  @Mixin final JobFile file = new JobFile();

  @Override
  public Integer call() throws AgentException {
    Distribution distribution = Distribution.current();
    Host host = Host.current();
    Optional<Job> job = file.check(distribution.catalog(), host);
    if (job.isEmpty()) {
      return Davit.FAILURE;
    }
    Interruption interruption = Interruption.listen();
    RunScreen screen = RunScreen.onStandardStreams(interruption::outputFailed);
    Outcome outcome = new PrivateAgent(distribution, host).run(job.get(), screen, interruption);
    return switch (outcome.ending()) {
      case COMPLETE, STOPPED -> interruption.exitCode();
      case FAILED -> explain(outcome, Davit.FAILURE);
      case UNPLACED -> explain(outcome, UNPLACED);
    };
  }

  private static int explain(Outcome outcome, int exitCode) {
    Terminal.complain(outcome.reason());
    return exitCode;
  }
}
