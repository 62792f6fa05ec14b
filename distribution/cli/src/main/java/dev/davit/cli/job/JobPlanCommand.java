package dev.davit.cli.job;

import dev.davit.cli.console.Formats;
import dev.davit.cli.console.Style;
import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.Tables;
import dev.davit.cli.remote.WorkloadCommand;
import dev.davit.client.Job;
import dev.davit.client.Plan;
import dev.davit.launcher.AgentException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Show what submitting a job would change.",
    footer =
        "%nExits with 1 if the change would create or stop allocations, with 0 if not, and with 255 after an error.")
public final class JobPlanCommand extends WorkloadCommand {
  private static final int CHANGES = 1;
  private static final int ERROR = 255;

  @Mixin final JobFile file = new JobFile();

  @Option(names = "-diff", description = "With -diff=false, leave out the differences.")
  @Nullable Boolean diff;

  @Override
  public int failureCode() {
    return ERROR;
  }

  @Override
  protected int run() throws AgentException {
    JobFile.Content content = file.read(console());
    Job job = content.parse().orElse(null);
    if (job == null) {
      return ERROR;
    } else if (job.id().isEmpty()) {
      throw new CommandException("the job has no id");
    }
    Plan plan = content.submit(() -> client().jobs().plan(job)).orElse(null);
    if (plan == null) {
      return ERROR;
    }
    if (!Boolean.FALSE.equals(diff)) {
      new DiffPrinter(out(), verbose()).print(plan.diff());
      out().line();
    }
    out().line(Style.BOLD.of("Scheduler dry-run:"));
    if (plan.shortages().isEmpty()) {
      out().line(Style.GREEN.of("- Everything would be placed."));
    }
    Tables.explain(plan.shortages(), out());
    if (plan.nextLaunch().isPresent()) {
      out().line("- The next launch would be at ", Formats.time(plan.nextLaunch()), ".");
    }
    content.showFindings(plan.warnings(), Style.YELLOW);
    out().line();
    out().line("Job Modify Index: ", plan.jobModifyIndex());
    out().line("To submit it only if nobody has changed the job meanwhile:");
    String namespace =
        job.namespace().isEmpty() && !client().namespace().isEmpty()
            ? "-namespace " + Formats.shellWord(client().namespace()) + " "
            : "";
    out()
        .line(
            "  davit job run ",
            namespace,
            "-check-index ",
            plan.jobModifyIndex(),
            " ",
            file.asArguments());
    boolean changed = !plan.diff().type().equals("None");
    return changed && plan.createsOrStopsAllocations() ? CHANGES : OK;
  }
}
