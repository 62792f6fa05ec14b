package dev.davit.cli.bundle;

import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.ConsoleCommand;
import dev.davit.launcher.AgentException;
import dev.davit.launcher.Distribution;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Write a Maven project for a new driver or hook into ./NAME.")
public final class BundleNewCommand extends ConsoleCommand {
  @Parameters(index = "0", paramLabel = "driver|hook", description = "The kind of plugin.")
  String kind = "";

  @Parameters(index = "1", paramLabel = "NAME", description = "Its name in job files.")
  String name = "";

  @Option(
      names = "-group",
      paramLabel = "ID",
      description = "The Maven group, and the start of the package. Default: com.example.")
  String group = "com.example";

  @Override
  protected int run() throws AgentException {
    NewProject project = new NewProject(kind, name, group);
    Distribution distribution = Distribution.current();
    if (distribution.catalog().plugin(name).isPresent()) {
      throw new CommandException(
          "a built-in plugin is called \"" + name + "\"; choose another name");
    }
    try {
      project.write(distribution.home(), Path.of("").toAbsolutePath());
    } catch (FileAlreadyExistsException _) {
      throw new CommandException(
          "./" + name + " exists already; remove it, or choose another name");
    } catch (IOException e) {
      throw new CommandException("cannot write ./" + name, e);
    }
    out().line("Wrote ./", name, ". To build it and try it on an agent:");
    out().line();
    out().line("  cd ", name);
    out().line("  mvn package");
    out().line("  davit bundle install target/", name, "-", NewProject.FIRST_VERSION, ".jar");
    out().line("  davit job run example.nomad.hcl");
    out().line();
    out().line("The example needs an agent that has raw_exec enabled; see README.md there.");
    return OK;
  }
}
