package dev.davit.cli;

import dev.davit.cli.job.JobStatusCommand;
import dev.davit.cli.shell.ShellCommand;
import dev.davit.cli.shell.WhyCommand;

/** Every command, in the order of the help. A group comes before its members. */
final class Commands {
  private Commands() {}

  static CommandTree all() {
    CommandTree tree = new CommandTree("Runs Nomad job files.");
    tree.add("run", RunCommand.class);
    tree.add("agent", AgentCommand.class);

    tree.group("job", "Work with jobs.");
    tree.add("job status", JobStatusCommand.class);
    tree.add("job validate", JobValidateCommand.class);

    tree.add("why", WhyCommand.class);
    tree.add("shell", ShellCommand.class);
    tree.add("version", VersionCommand.class);
    tree.add("help", HelpCommand.class);
    return tree;
  }
}
