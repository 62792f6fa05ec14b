package dev.davit.cli.alloc;

import dev.davit.cli.console.RawTerminal;
import dev.davit.cli.console.Signal;
import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.WorkloadCommand;
import dev.davit.client.Allocation;
import dev.davit.client.Allocations;
import dev.davit.client.Execution;
import dev.davit.launcher.Causes;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    description = "Run a command inside a task.",
    footer = "%nFlags go before ALLOCATION. Exits with the command's exit code.")
public final class AllocExecCommand extends WorkloadCommand {
  private static final int BUFFER = 16 * 1024;

  @Mixin final Target target = new Target();

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "COMMAND",
      description = "The program and its arguments.")
  List<String> command = new ArrayList<>();

  @Option(names = "-task", paramLabel = "NAME", description = "The task, if there are several.")
  String task = "";

  @Option(names = "-i", description = "With -i=false, give the command no input.")
  @Nullable Boolean passInput;

  @Option(
      names = "-t",
      description =
          "Give it a terminal, as is usual if input and output are one; -t=false for none.")
  @Nullable Boolean terminal;

  @Option(
      names = "-e",
      paramLabel = "CHARACTER",
      description =
          "On a terminal, this and a dot at the start of a line disconnect. ~ by default, or 'none'.")
  String escape = "~";

  /** What follows the allocation belongs to the command, however it looks. */
  @Spec
  void takeFlagsFirst(CommandSpec spec) {
    spec.parser().stopAtPositional(true);
  }

  @Override
  protected int run() {
    boolean input = !Boolean.FALSE.equals(passInput);
    boolean onTerminal =
        terminal == null ? input && console().inIsTerminal() && out().isTerminal() : terminal;
    if (onTerminal && !(input && console().inIsTerminal())) {
      throw new CommandException("-t needs a terminal as standard input");
    } else if (!escape.matches("none|[!-~]")) {
      throw new CommandException("-e must be one character, or none");
    }
    List<String> words =
        command.size() > 1 && command.getFirst().equals("--")
            ? command.subList(1, command.size())
            : command;
    Allocation allocation = target.find(client(), task);
    String name = Target.task(allocation, task);
    Allocations calls = client().inNamespace(allocation.namespace()).allocations();
    try (Execution execution =
        onTerminal
            ? calls.execOnTerminal(allocation.id(), name, words)
            : calls.exec(allocation.id(), name, words)) {
      if (onTerminal) {
        return interact(execution);
      }
      pass(
          input ? console().in() : InputStream.nullInputStream(),
          execution,
          new EscapeFilter("none"));
      return execution.await(out().raw(), err().raw());
    } catch (IOException e) {
      throw new CommandException("cannot use the terminal", e);
    }
  }

  private int interact(Execution execution) throws IOException {
    try (RawTerminal raw = RawTerminal.enter()) {
      Signal.WINCH.handle(() -> resize(raw, execution));
      resize(raw, execution);
      pass(console().in(), execution, new EscapeFilter(escape));
      return execution.await(out().raw(), err().raw());
    }
  }

  /** One at a time, so that the last size to be sent is the latest. */
  private synchronized void resize(RawTerminal raw, Execution execution) {
    raw.size().ifPresent(size -> execution.resize(size.rows(), size.columns()));
  }

  private void pass(InputStream input, Execution execution, EscapeFilter filter) {
    Thread.ofPlatform()
        .daemon()
        .name("input")
        .start(
            () -> {
              try {
                byte[] buffer = new byte[BUFFER];
                for (int count = input.read(buffer); count >= 0; count = input.read(buffer)) {
                  execution.write(filter.pass(buffer, count));
                  if (filter.disconnects()) {
                    execution.close();
                    return;
                  }
                }
                execution.endInput();
              } catch (IOException e) {
                // Ending the input would pass off a part of it as the whole.
                console().complain("cannot read standard input: " + Causes.describe(e));
                execution.close();
              }
            });
  }
}
