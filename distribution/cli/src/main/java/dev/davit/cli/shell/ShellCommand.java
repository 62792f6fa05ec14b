package dev.davit.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.ConsoleCommand;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    description = "Open the Felix Gogo shell of the agent on this machine.",
    footer = {
      "%nWithout -c or a terminal, it runs the commands on standard input.",
      "Exits with 1 if a command fails."
    })
public final class ShellCommand extends ConsoleCommand {
  @Option(names = "-c", paramLabel = "COMMAND", description = "Run this, and exit.")
  @Nullable String command;

  @Option(
      names = "-data-dir",
      paramLabel = "DIR",
      description = "The agent's data folder. Overrides DAVIT_DATA_DIR.")
  @Nullable Path dataDir;

  @Override
  protected int run() {
    Path folder = dataDir == null ? console().host().defaultDataDir() : dataDir;
    boolean interactive = command == null && console().inIsTerminal() && out().isTerminal();
    try (RemoteShell shell = RemoteShell.connect(folder, console(), interactive)) {
      if (interactive) {
        Prompt.run(shell, console().host());
        return OK;
      }
      return command == null ? runInput(shell) : runCommand(shell, command);
    } catch (IOException e) {
      throw new CommandException("the shell has ended", e);
    }
  }

  private static int runCommand(RemoteShell shell, String command) throws IOException {
    shell.enter(command);
    return shell.finish();
  }

  private int runInput(RemoteShell shell) throws IOException {
    BufferedReader lines = new BufferedReader(new InputStreamReader(console().in(), UTF_8));
    String line;
    while (shell.isOpen() && (line = lines.readLine()) != null) {
      shell.enter(line);
    }
    return shell.finish();
  }
}
