package dev.davit.cli;

import dev.davit.api.data.Data;
import dev.davit.api.job.Job;
import dev.davit.cli.job.JobFile;
import dev.davit.cli.remote.ConsoleCommand;
import dev.davit.config.Foreground.Outcome;
import dev.davit.jobspec.Jobs;
import dev.davit.launcher.AgentException;
import dev.davit.launcher.Distribution;
import dev.davit.launcher.config.Host;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "run",
    description = "Run a job in the foreground, on a private agent.",
    footer = {
      "%nCtrl-C stops the tasks, and a second one kills them.",
      "Exits with 1 if the job is wrong or fails, and with 2 if it cannot be placed."
    })
final class RunCommand extends ConsoleCommand {
  private static final int UNPLACED = 2;

  @Mixin final JobFile file = new JobFile();

  @Override
  protected int run() throws AgentException {
    Distribution distribution = Distribution.current();
    Host host = console().host();
    Optional<Job> job = file.read(console()).check(distribution.catalog(), Jobs.BUILT_IN_PROVIDER);
    if (job.isEmpty()) {
      return FAILURE;
    }
    if (needsDispatch(job.get())) {
      console()
          .complain("the job requires a payload or meta: submit it to an agent, and dispatch it");
      return FAILURE;
    }
    Interruption interruption = Interruption.listen();
    RunScreen screen = RunScreen.onStandardStreams(interruption::outputFailed);
    Outcome outcome = new PrivateAgent(distribution, host).run(job.get(), screen, interruption);
    return switch (outcome.ending()) {
      case COMPLETE, STOPPED -> interruption.exitCode();
      case FAILED -> explain(outcome, FAILURE);
      case UNPLACED -> explain(outcome, UNPLACED);
    };
  }

  private static boolean needsDispatch(Job job) {
    Data rules = job.data().block("parameterized");
    return rules.text("payload").equals("required")
        || !job.meta().keySet().containsAll(rules.texts("meta_required"));
  }

  private int explain(Outcome outcome, int exitCode) {
    console().complain(outcome.reason());
    return exitCode;
  }
}
