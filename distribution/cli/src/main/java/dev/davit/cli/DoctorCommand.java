package dev.davit.cli;

import dev.davit.api.job.Job;
import dev.davit.cli.console.Style;
import dev.davit.cli.console.Table;
import dev.davit.cli.remote.ConsoleCommand;
import dev.davit.config.Foreground;
import dev.davit.config.Foreground.Ending;
import dev.davit.config.Foreground.Outcome;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Inputs;
import dev.davit.hcl.Source;
import dev.davit.jobspec.Jobs;
import dev.davit.launcher.AgentException;
import dev.davit.launcher.Distribution;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Command;

@Command(
    description = "Say what this machine can run, and what to install for the rest.",
    footer = {
      "%nIt asks the drivers of a private agent with the default settings, and runs one task.",
      "Exits with 1 if that task cannot run."
    })
final class DoctorCommand extends ConsoleCommand {
  private static final String TRIAL =
      """
      job "doctor" {
        type = "batch"
        group "trial" {
          restart { attempts = 0 }
          reschedule { attempts = 0 }
          ephemeral_disk { size = 10 }
          task "trial" {
            driver = "raw_exec"
            config {
              command = "/bin/sh"
              args    = ["-c", ":"]
            }
            logs { disabled = true }
            resources {
              cpu    = 1
              memory = 10
            }
          }
        }
      }
      """;

  @Override
  protected int run() throws AgentException, IOException {
    Distribution distribution = Distribution.current();
    Machine machine = new Machine(console().host(), Path.of("/"));
    out().line(Davit.nameAndVersion(), " in ", distribution.home());
    out().line("Java ", Runtime.version(), " in ", System.getProperty("java.home"));
    out().line("Linux ", System.getProperty("os.version"), ", as user ", console().host().uid());

    Map<String, String> drivers = new TreeMap<>();
    Interruption interruption = Interruption.listen();
    Outcome trial =
        new PrivateAgent(distribution, console().host())
            .run(
                trialJob(distribution),
                new NoScreen(),
                interruption,
                agent -> drivers.putAll(agent.driverTroubles()));
    if (interruption.happened()) {
      return interruption.exitCode();
    }
    boolean ran = trial.ending() == Ending.COMPLETE;

    Table table = Table.of("Feature", "Works", "Remedy");
    add(table, "tasks", ran ? "" : trial.reason() + ". " + machine.shimAdvice());
    drivers.forEach((name, trouble) -> add(table, name + " driver", trouble));
    add(table, "bridge networks", machine.bridgeTrouble());
    add(table, "git artifacts", machine.gitTrouble());
    add(table, "building bundles", machine.buildTrouble(Path.of(System.getProperty("java.home"))));
    add(table, "quick start", machine.classArchiveTrouble(distribution.home()));
    out().line();
    out().table(table);
    out().line();
    out().line("An agent offers raw_exec only if its configuration enables it.");
    return ran ? OK : FAILURE;
  }

  private static void add(Table table, String feature, String trouble) {
    if (trouble.isEmpty()) {
      table.row(feature, Style.GREEN.of("yes"), "-");
    } else {
      table.row(feature, Style.YELLOW.of("no"), trouble.strip().replaceAll("\\s+", " "));
    }
  }

  private static Job trialJob(Distribution distribution) throws AgentException {
    return Jobs.check(
            Source.of("doctor", TRIAL), Inputs.NONE, distribution.catalog(), new Diagnostics())
        .orElseThrow(() -> new AgentException("this distribution has no raw_exec driver"));
  }

  private static final class NoScreen implements Foreground.Screen, Foreground.Output {
    @Override
    public void event(String text) {}

    @Override
    public Foreground.Output output(String label, boolean standardError) {
      return this;
    }

    @Override
    public void write(ByteBuffer bytes) {}

    @Override
    public void flush() {}
  }
}
