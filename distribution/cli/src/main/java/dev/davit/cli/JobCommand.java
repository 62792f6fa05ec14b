package dev.davit.cli;

import picocli.CommandLine.Command;

@Command(
    name = "job",
    description = "Work with jobs.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = JobValidateCommand.class)
final class JobCommand {}
