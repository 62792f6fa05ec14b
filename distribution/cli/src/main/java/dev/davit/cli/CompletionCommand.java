package dev.davit.cli;

import dev.davit.cli.console.Style;
import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.ConsoleCommand;
import dev.davit.launcher.config.Host;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Print the code that has a shell complete commands, flags and ids.",
    footer = {
      "%nIn ~/.bashrc or ~/.zshrc:  eval \"$(davit completion bash)\"  (or zsh)",
      "In config.fish:  davit completion fish | source"
    })
final class CompletionCommand extends ConsoleCommand {
  private static final String BASH =
      "complete -o default -C 'davit completion -answer -- bash' davit";

  @Parameters(
      paramLabel = "SHELL",
      arity = "1..*",
      hideParamSyntax = true,
      description = "bash, zsh or fish.")
  List<String> words = new ArrayList<>();

  /** How a shell calls back, with the line in COMP_LINE. */
  @Option(names = "-answer", hidden = true)
  boolean answer;

  @Override
  protected int run() {
    if (answer) {
      Host host = console().host();
      String line = host.variable("COMP_LINE");
      String point = host.variable("COMP_POINT");
      int end =
          point.matches("[0-9]{1,9}")
              ? Math.min(line.length(), Integer.parseInt(point))
              : line.length();
      new Completer(console()).candidates(line.substring(0, end)).forEach(out()::line);
      return OK;
    }
    out()
        .lines(
            Style.PLAIN,
            switch (String.join(" ", words)) {
              case "bash" -> BASH;
              case "zsh" ->
                  "(( $+functions[compdef] )) || { autoload -U compinit && compinit }\nautoload -U bashcompinit && bashcompinit\n"
                      + BASH;
              case "fish" ->
                  "complete -c davit -a '(COMP_LINE=(commandline -cp) davit completion -answer fish)'";
              default -> throw new CommandException("the shell must be bash, zsh or fish");
            });
    return OK;
  }
}
