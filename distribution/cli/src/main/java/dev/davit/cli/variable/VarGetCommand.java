package dev.davit.cli.variable;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.cli.console.Style;
import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.RemoteCommand;
import dev.davit.client.Variable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Show a variable and its items.")
public final class VarGetCommand extends RemoteCommand {
  @Parameters(index = "0", paramLabel = "PATH", description = "The variable's path.")
  String path = "";

  @Option(
      names = "-item",
      paramLabel = "KEY",
      description = "Print only this item's value, exactly as it is.")
  @Nullable String item;

  @Option(
      names = "-out",
      paramLabel = "FORMAT",
      description = "table, json or none. The default is table on a terminal, else json.")
  String format = "";

  @Override
  protected int run() {
    Display display =
        format.isEmpty()
            ? Display.usualFor(out())
            : Display.named(format, Display.TABLE, Display.JSON, Display.NONE);
    Variable variable = client().variables().get(Specification.cleanPath(path));
    if (item == null) {
      display.show(variable, out());
      return OK;
    }
    String value = variable.items().get(item);
    if (value == null) {
      throw new CommandException("the variable has no item \"" + item + "\"");
    }
    if (out().isTerminal()) {
      out().lines(Style.PLAIN, value);
    } else {
      out().raw().writeBytes(value.getBytes(UTF_8));
    }
    return OK;
  }
}
